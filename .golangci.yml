version: "2"

run:
  timeout: 20m

linters:
  enable:
    - asciicheck
    - bodyclose
    - copyloopvar
    - dupl
    - durationcheck
    - errname
    - errorlint
    - exhaustive
    - fatcontext
    - funlen
    - ginkgolinter
    - gocheckcompilerdirectives
    - gocritic
    - gocyclo
    - godox
    - intrange
    - loggercheck
    - makezero
    - misspell
    - modernize
    - nilerr
    - nilnesserr
    - noctx
    - nolintlint
    - nosprintfhostport
    - predeclared
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    funlen:
      lines: 60
      statements: 40
    gocyclo:
      min-complexity: 20
    exhaustive:
      default-signifies-exhaustive: true
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling
    rules:
      # Ginkgo and Gomega are made to be imported with a dot.
      - path: _test\.go
        text: dot.imports
      # Tables of cases are long and alike by design, and some misspell a name on purpose.
      - path: _test\.go
        linters: [dupl, funlen, misspell]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

formatters:
  enable:
    - gofmt
    - goimports
  settings:
    goimports:
      local-prefixes:
        - github.com/agent-classifier/agent-classifier
