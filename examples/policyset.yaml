undecided: warn
packs:
  - source: builtin:aws
    policies:
      all: advisory
      iam-no-full-admin: {level: mandatory, undecided: block}
  - source: ./acme
    policies:
      ebs-volume: {config: {maxSize: 500}}
