# The program that this package's tests run. It is here because sdktest reads the file in the test's own folder.
name: tested
runtime: go
providers:
  t: {source: test/t}
  west: {source: test/t}
config:
  text: {type: string, default: plain}
  size: {type: number, default: 2}
  public: {type: bool, default: true}
  zones: {type: list, default: [{zone_name: a}, {zone_name: b}]}
  password: {secret: true, default: hunter2-hunter2}
