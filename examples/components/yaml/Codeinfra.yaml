# The same program as ../go.
name: shop

providers:
  demo:
    source: codeinfra.test/codeinfra/demo
    config: {dir: cloud}

config:
  range: {type: string, default: 10.0.0.0/8, description: What the gateway turns out to be told.}
  password: {type: string, secret: true}

locals:
  prefix: ${stack.name}-shop

resources:
  network:
    component: ../network
    properties: {name: "${prefix}", range: "${config.range}"}

  web:
    component: ../service
    properties:
      name: ${prefix}-web
      ports: [22, 443]
      range: ${network.range}

  database:
    type: demo_item
    properties:
      name: ${prefix}-database
      password: ${config.password}
      tags: {client: '${web::url("orders")}'}
    options: {retainOnDelete: true}

outputs:
  servers: ${web.servers}
