# This was planned with TF_AWS_DEFAULT_TAGS_Owner=env.

terraform {
  required_providers {
    aws    = { source = "registry.terraform.io/hashicorp/aws", version = "6.46.0" }
  }
}

provider "aws" {
  region                      = "eu-west-1"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
  skip_region_validation      = true
}

resource "aws_sns_topic" "alerts" {
  name = "alerts"
}

# expect: pass has-owner aws_sqs_queue.q
# expect: fail has-stage aws_sqs_queue.q
resource "aws_sqs_queue" "q" {
  tags = { T = aws_sns_topic.alerts.arn }
}
