name         = "lost"
servers      = [{ host = "a" }, { host = "$${b}", port = "8080" }]
password     = "correct: horse #battery"
pins         = [918273645, 2]
version_text = "1.30"
optional     = null
