version: "2"

run:
  build-tags: [realtools, pulumicli]

linters:
  default: standard
  enable:
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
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
    # Imports point down the list in docs/architecture.md. Each rule names all that its packages may import of ours.
    depguard:
      rules:
        resource:
          files: ["**/analyzer/resource/*.go", "!$test"]
          list-mode: lax
          deny: &ours
            - {pkg: github.com/codeinfra/codeinfra, desc: imports point down the layout}
        plan:
          files: ["**/analyzer/{catalog,plan}/*.go", "**/internal/{diag,hclfunc,hcltext,secret,settings,textfile,yamldoc}/*.go", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/codeinfra/codeinfra/analyzer/resource
            - github.com/codeinfra/codeinfra/internal/diag
            - github.com/codeinfra/codeinfra/internal/textsize
        framework:
          files: ["**/internal/framework/*.go", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/codeinfra/codeinfra/internal/diag
            - github.com/codeinfra/codeinfra/internal/yamldoc
        artifact:
          files: ["**/internal/{artifact,signing}/*.go", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/codeinfra/codeinfra/internal/retry
            - github.com/codeinfra/codeinfra/internal/diag
            - github.com/codeinfra/codeinfra/internal/signing
            - github.com/codeinfra/codeinfra/internal/textfile
            - github.com/codeinfra/codeinfra/internal/yamldoc
        input:
          files: ["**/internal/input/**", "**/analyzer/input/**", "!$test"]
          list-mode: lax
          deny: *ours
          allow:
            - github.com/codeinfra/codeinfra/analyzer/catalog
            - github.com/codeinfra/codeinfra/analyzer/input
            - github.com/codeinfra/codeinfra/analyzer/plan
            - github.com/codeinfra/codeinfra/analyzer/resource
            - github.com/codeinfra/codeinfra/internal/child
            - github.com/codeinfra/codeinfra/internal/datadir
            - github.com/codeinfra/codeinfra/internal/diag
            - github.com/codeinfra/codeinfra/internal/hclfunc
            - github.com/codeinfra/codeinfra/internal/hcltext
            - github.com/codeinfra/codeinfra/internal/input
            - github.com/codeinfra/codeinfra/internal/repository
            - github.com/codeinfra/codeinfra/internal/secret
            - github.com/codeinfra/codeinfra/internal/textfile
        analyzer:
          files: ["**/analyzer/*.go", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/codeinfra/codeinfra/analyzer/plan
            - github.com/codeinfra/codeinfra/analyzer/resource
        pipeline:
          files: ["**/analyzer/pipeline/*.go", "**/analyzer/rego/*.go", "!$test"]
          list-mode: lax
          allow: [github.com/codeinfra/codeinfra/analyzer/rego/internal]
          deny:
            - {pkg: github.com/codeinfra/codeinfra/analyzer/rego, desc: the pipeline cannot tell one runtime from another}
            - {pkg: github.com/codeinfra/codeinfra/analyzer/pack, desc: imports point down the layout}
            - {pkg: github.com/codeinfra/codeinfra/policies, desc: imports point down the layout}
        below-the-engine:
          files: ["**/analyzer/**", "**/policies/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/codeinfra/codeinfra/engine, desc: imports point down the layout}
        below-the-report:
          files: ["**/analyzer/**", "**/policies/**", "**/engine/**", "**/internal/report/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/codeinfra/codeinfra/internal/report, desc: imports point down the layout}
            - {pkg: github.com/codeinfra/codeinfra/internal/app, desc: imports point down the layout}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
