rule unused { box }
