# A component in Go. Its config are its inputs.
runtime: go

providers:
  demo: {source: codeinfra.test/codeinfra/demo}

config:
  name: {type: string}
  ports: {type: list(number)}
  range: {type: string, description: Who may reach the ports.}
  size: {type: number, default: 2}
