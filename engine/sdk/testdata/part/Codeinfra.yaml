config:
  name: {type: string}
resources:
  inner: {type: t_item, properties: {name: "${config.name}"}}
outputs:
  name: ${inner.name}
