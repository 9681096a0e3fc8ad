from_file = "0.0.0.0/0"
