terraform {
  required_providers {
    aws    = { source = "registry.terraform.io/hashicorp/aws" }
    random = { source = "registry.terraform.io/hashicorp/random" }
  }
}

# Planning new resources calls no API.
provider "aws" {
  region                      = "us-east-1"
  access_key                  = "fake"
  secret_key                  = "fake"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}
