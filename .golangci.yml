version: "2"

run:
  build-tags: [realtools, pulumicli]

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - forbidigo
    - gocognit
    - gocritic
    - lll
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    errcheck:
      exclude-functions:
        # Only on files that were read, and scratch files; a written file's Close is checked.
        - (*os.File).Close
        - (io/fs.File).Close
        # What a peer has read is known from its answer, and not from closing.
        - (net.Conn).Close
        - (net.Listener).Close
        - os.Remove
        - os.RemoveAll
        # Into a hash, a buffer that reports at Flush, or a progress line.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    gocognit:
      min-complexity: 32
    nolintlint:
      require-explanation: true
      require-specific: true
    lll:
      line-length: 140
      tab-width: 4
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^json\.(Marshal|Unmarshal|NewDecoder|NewEncoder|RawMessage|Indent|Compact|Valid)
          pkg: ^encoding/json$
          msg: use github.com/go-json-experiment/json
    depguard:
      rules:
        # The four floors of docs/architecture.md. Imports point down, in tests too.
        internal:
          files: ["${base-path}/internal/**"]
          deny:
            - {pkg: github.com/codeinfra/codeinfra/analyzer, desc: &up imports point down the floors}
            - {pkg: github.com/codeinfra/codeinfra/policies, desc: *up}
            - {pkg: github.com/codeinfra/codeinfra/engine, desc: *up}
            - {pkg: github.com/codeinfra/codeinfra/cmd, desc: *up}
        analyzer:
          files: ["${base-path}/analyzer/**"]
          deny:
            - {pkg: github.com/codeinfra/codeinfra/engine, desc: *up}
            - {pkg: github.com/codeinfra/codeinfra/cmd, desc: *up}
        # The analyzer floor embeds the built-in packs. Their tests may use anything.
        policies:
          files: ["${base-path}/policies/**", "!$test"]
          deny:
            - {pkg: github.com/codeinfra/codeinfra, desc: the package only embeds files}
        engine:
          files: ["${base-path}/engine/**"]
          deny:
            - {pkg: github.com/codeinfra/codeinfra/cmd, desc: *up}
        # Within the analyzer floor, a check flows one way: input, plan, pipeline, report.
        vocabulary:
          files: ["${base-path}/analyzer/*.go", "${base-path}/analyzer/{plan,resource}/*.go", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/codeinfra/codeinfra, desc: every Go pack links these packages}
          allow:
            - github.com/codeinfra/codeinfra/analyzer/plan
            - github.com/codeinfra/codeinfra/analyzer/resource
        input:
          files: ["${base-path}/analyzer/input/**", "!$test"]
          deny:
            - {pkg: github.com/codeinfra/codeinfra/analyzer/pipeline, desc: &reader a reader only makes a plan}
            - {pkg: github.com/codeinfra/codeinfra/analyzer/pack, desc: *reader}
            - {pkg: github.com/codeinfra/codeinfra/analyzer/report, desc: *reader}
        pipeline:
          files: ["${base-path}/analyzer/pipeline/**", "!$test"]
          deny:
            - {pkg: github.com/codeinfra/codeinfra/analyzer/input, desc: &neutral the pipeline knows no format and no runtime}
            - {pkg: github.com/codeinfra/codeinfra/analyzer/pack, desc: *neutral}
            - {pkg: github.com/codeinfra/codeinfra/analyzer/plugin, desc: *neutral}
            - {pkg: github.com/codeinfra/codeinfra/analyzer/pulumi, desc: *neutral}
            - {pkg: github.com/codeinfra/codeinfra/analyzer/rego, desc: *neutral}
            - {pkg: github.com/codeinfra/codeinfra/analyzer/report, desc: *neutral}
  exclusions:
    rules:
      # The SDK encodes its users' own Go types, which are written for encoding/json. Tests read our output as users' programs do.
      - linters: [forbidigo]
        path: ^analyzer/sdk/|_test\.go$

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
