# The same program as ../yaml. main.go declares its resources.
name: shop
runtime: go

providers:
  demo:
    source: codeinfra.test/codeinfra/demo
    config: {dir: cloud}

config:
  range: {type: string, default: 10.0.0.0/8, description: What the gateway turns out to be told.}
  password: {type: string, secret: true}
