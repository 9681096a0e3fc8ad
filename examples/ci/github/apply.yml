# Copy this to .github/workflows/apply.yml. Give your cloud's credentials only to this job's environment.
name: Apply

on:
  push:
    branches: [main]

permissions:
  contents: read

concurrency: apply

jobs:
  apply:
    runs-on: ubuntu-latest
    environment: production
    steps:
      - uses: actions/checkout@v5

      - uses: opentofu/setup-opentofu@v1
        with:
          tofu_wrapper: false

      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false

      # Put a fixed version in place of "latest".
      - name: Install codeinfra
        run: |
          GOBIN="$RUNNER_TEMP/codeinfra-bin" go install github.com/codeinfra/codeinfra/cmd/codeinfra@latest
          echo "$RUNNER_TEMP/codeinfra-bin" >>"$GITHUB_PATH"

      # Sign in to your cloud before this step.
      - id: apply
        name: Apply behind the gate
        run: |
          tofu -chdir=infra init -input=false
          tofu -chdir=infra plan -input=false -out=plan.bin
          codeinfra gate --stack infra --format github --output html=policy.html -- tofu -chdir=infra apply plan.bin

      # The report holds no secrets. The plan does, so it is not kept.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: policy-report
          path: policy.html
