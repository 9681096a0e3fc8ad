formatVersion: 1
config:
  word: saved
