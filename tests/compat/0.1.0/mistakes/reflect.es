{ reflect 0 0 0 } box
