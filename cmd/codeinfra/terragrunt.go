package main

import "os"

// statusForTerragrunt turns the status of an error into 1 in a hook of `terragrunt plan`. Terragrunt
// exits with its hook's status, and under -detailed-exitcode 2 means "succeeded, with changes".
func statusForTerragrunt(status int) int {
	if status == exitError && os.Getenv("TG_CTX_COMMAND") == "plan" {
		return 1
	}
	return status
}
