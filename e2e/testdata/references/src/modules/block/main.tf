terraform {
  required_providers {
    aws = { source = "registry.terraform.io/hashicorp/aws" }
  }
}

variable "bucket" { type = string }

resource "aws_s3_bucket_public_access_block" "this" {
  bucket = var.bucket
}
