version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    # Imports run cmd → bot → report → checks → internal.
    depguard:
      rules:
        bot:
          files: ["${base-path}/bot/**"]
          deny:
            - {pkg: github.com/skillsteward/skillsteward/cmd, desc: imports run one way}
        report:
          files: ["${base-path}/report/**"]
          deny:
            - {pkg: github.com/skillsteward/skillsteward/cmd, desc: imports run one way}
            - {pkg: github.com/skillsteward/skillsteward/bot, desc: imports run one way}
        checks:
          files: ["${base-path}/checks/**"]
          deny:
            - {pkg: github.com/skillsteward/skillsteward/cmd, desc: imports run one way}
            - {pkg: github.com/skillsteward/skillsteward/bot, desc: imports run one way}
            - {pkg: github.com/skillsteward/skillsteward/report, desc: imports run one way}
        internal:
          files: ["${base-path}/internal/**"]
          deny:
            - {pkg: github.com/skillsteward/skillsteward/cmd, desc: imports run one way}
            - {pkg: github.com/skillsteward/skillsteward/bot, desc: imports run one way}
            - {pkg: github.com/skillsteward/skillsteward/report, desc: imports run one way}
            - {pkg: github.com/skillsteward/skillsteward/checks, desc: imports run one way}
    nolintlint:
      require-explanation: true
      require-specific: true

formatters:
  enable:
    - gofmt
    - goimports

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
