{ color blurple } box
