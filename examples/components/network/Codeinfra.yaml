# A component in YAML. Its range is not known until the gateway exists.
config:
  name: {type: string}
  range: {type: string}

resources:
  gateway:
    type: demo_item
    properties: {name: "${config.name}-gateway", outcome: "${config.range}"}

outputs:
  range: ${gateway.result}
