formatVersion: 1
name: stored
providers:
  demo: {source: codeinfra.test/codeinfra/demo, config: {dir: cloud}}
config:
  word: {type: string, default: plain}
  fail: {type: string, default: ""}
resources:
  m:
    component: ./part
    forEach: [x]
    properties:
      fail: ${config.fail}
      word: ${config.word}
outputs:
  word: ${m["x"].word}
