# Values that a provider changes, leaves out or finds only during the apply.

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

# The provider drops a condition whose value is a number, which leaves the topic open to everyone.
data "aws_iam_policy_document" "number" {
  source_policy_documents = [jsonencode({
    Statement = [{
      Effect    = "Allow", Action = "sns:Publish", Principal = "*", Resource = aws_sns_topic.alerts.arn
      Condition = { StringEquals = { "aws:SourceAccount" = 111122223333 } }
    }]
  })]
}

# expect: undecided sns-topic-not-public aws_sns_topic_policy.number
resource "aws_sns_topic_policy" "number" {
  arn    = aws_sns_topic.alerts.arn
  policy = data.aws_iam_policy_document.number.json
}

# The provider reads keys in any case, so this grants everything.
data "aws_iam_policy_document" "lower_case" {
  source_policy_documents = [jsonencode({ statement = [{ effect = "Allow", action = "*", resource = "*" }] })]
  statement {
    actions   = ["sns:Publish"]
    resources = [aws_sns_topic.alerts.arn]
  }
}

# expect: undecided iam-no-full-admin aws_iam_policy.lower_case
resource "aws_iam_policy" "lower_case" {
  policy = data.aws_iam_policy_document.lower_case.json
}

# The provider writes a boolean as a string, and this principal as "*".
data "aws_iam_policy_document" "rewritten" {
  override_policy_documents = [jsonencode({
    Statement = [{
      Effect    = "Deny", Action = "sns:Publish", Principal = { "*" = "*" }, Resource = aws_sns_topic.alerts.arn
      Condition = { Bool = { "aws:SecureTransport" = false } }
    }]
  })]
}

# expect: pass sns-topic-not-public aws_sns_topic_policy.rewritten
resource "aws_sns_topic_policy" "rewritten" {
  arn    = aws_sns_topic.alerts.arn
  policy = data.aws_iam_policy_document.rewritten.json
}

resource "aws_s3_bucket" "site" {
  bucket = "site"
}

# A bucket without a website has a null there.
# expect: undecided security-group-admin-ports aws_security_group.by_null
resource "aws_security_group" "by_null" {
  ingress {
    from_port   = 22
    to_port     = 22
    protocol    = "tcp"
    cidr_blocks = [aws_s3_bucket.site.website_endpoint == null ? "0.0.0.0/0" : "192.168.0.0/24"]
  }
}

resource "aws_eip" "office" {
  count = 2
}

# The blocks differ only in their ranges.
# expect: pass security-group-admin-ports aws_security_group.alike
resource "aws_security_group" "alike" {
  dynamic "ingress" {
    for_each = concat(formatlist("%s/32", aws_eip.office[*].public_ip), ["10.0.0.0/8"])
    content {
      from_port   = 22
      to_port     = 22
      protocol    = "tcp"
      cidr_blocks = [ingress.value]
    }
  }
}

# expect: undecided security-group-admin-ports aws_security_group.one_wide
resource "aws_security_group" "one_wide" {
  dynamic "ingress" {
    for_each = ["${aws_eip.office[0].public_ip}/32", "${aws_eip.office[1].public_ip}/0"]
    content {
      from_port   = 22
      to_port     = 22
      protocol    = "tcp"
      cidr_blocks = [ingress.value]
    }
  }
}

data "aws_partition" "late" {
  depends_on = [aws_sns_topic.alerts]
}

data "aws_iam_policy" "late" {
  name       = "AdministratorAccess"
  depends_on = [aws_sns_topic.alerts]
}

# expect: pass iam-no-administrator-access aws_iam_role_policy_attachment.read_only
resource "aws_iam_role_policy_attachment" "read_only" {
  role       = "reader"
  policy_arn = "arn:${data.aws_partition.late.partition}:iam::aws:policy/ReadOnlyAccess"
}

# expect: undecided iam-no-administrator-access aws_iam_role_policy_attachment.found
resource "aws_iam_role_policy_attachment" "found" {
  role       = "admin"
  policy_arn = data.aws_iam_policy.late.arn
}

# The plan has neither of these values.
resource "aws_sqs_queue" "marked" {
  tags = merge({ Topic = aws_sns_topic.alerts.arn }, sensitive({ Note = "canary-marked" }))
}

resource "aws_sqs_queue" "unmarked" {
  tags = { Topic = aws_sns_topic.alerts.arn, DB_PASSWORD = "Canary-7f3a9c1e-FAKE" }
}

# expect: fail iam-no-full-admin aws_iam_policy.trimmed
resource "aws_iam_policy" "trimmed" {
  policy = trimspace(chomp(<<-JSON
    {"Statement": [{"Effect": "Allow", "Action": "*", "Resource": ["*", "${aws_sns_topic.alerts.arn}"]}]}
  JSON
  ))
}

# expect: fail iam-no-full-admin aws_iam_policy.copied
resource "aws_iam_policy" "copied" {
  policy = aws_iam_policy.trimmed.policy
}
