module example.com/gopack

go 1.26.6

require github.com/codeinfra/codeinfra v0.0.0
