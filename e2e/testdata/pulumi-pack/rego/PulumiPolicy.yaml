runtime: codeinfra
