name: stored
providers:
  demo: {source: codeinfra.test/codeinfra/demo, config: {dir: cloud}}
config:
  zone: {type: string, default: north}
resources:
  a:
    type: demo_item
    properties: {name: "a-${config.zone}", value: "postgres://app:walnut-81c07d@db/shop"}
    options: {replaceOnChanges: [name]}
outputs:
  url: ${a.value}
