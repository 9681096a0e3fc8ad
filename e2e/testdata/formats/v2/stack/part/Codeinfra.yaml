config: {word: {}, fail: {}}
resources:
  a:
    type: demo_item
    properties: {name: a, value: "${config.word}"}
  b:
    type: demo_item
    properties: {name: b, parent: "${a.id}", fail: "${config.fail}"}
    options: {parent: a, deletedWith: a}
outputs:
  word: ${a.value}
