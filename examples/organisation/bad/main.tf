variable "token" {
  default   = "made-up-token"
  sensitive = true
}

module "old" {
  source = "git::https://git.acme.example/modules/queue.git?ref=v1.4.0"
  name   = "old"
}

module "unpinned" {
  source = "git::https://git.acme.example/modules/queue.git"
  name   = "unpinned"
}

module "foreign" {
  source = "git::https://git.elsewhere.example/modules/queue.git?ref=v2.1.0"
  name   = "foreign"
}

resource "aws_sqs_queue" "untagged" {
  name = "untagged"
}

resource "random_pet" "team" {}

resource "aws_sqs_queue" "owned_later" {
  name = "owned-later"
  tags = { Owner = lower(random_pet.team.id) }
}

resource "aws_sqs_queue" "abroad" {
  name   = "abroad"
  region = "ap-south-1"
  tags   = { Owner = "shop" }
}

resource "aws_sqs_queue" "virginia" {
  provider = aws.virginia
  name     = "virginia"
  tags     = { Owner = "shop" }
}

resource "aws_security_group" "inline" {
  name = "inline"
  tags = { Owner = "shop" }

  ingress {
    protocol    = "tcp"
    from_port   = 22
    to_port     = 22
    cidr_blocks = ["0.0.0.0/0"]
  }
}

resource "aws_instance" "bastion" {
  ami                    = "ami-0ffffffffffffffff"
  instance_type          = "t3.micro"
  vpc_security_group_ids = [aws_security_group.inline.id]
  tags                   = { Owner = "shop" }
}

# Each worker has a group of its own. Those of "a" and "b" are opened, and that of "c" is not.
resource "aws_security_group" "worker" {
  for_each = toset(["a", "b", "c"])
  name     = "worker-${each.key}"
  tags     = { Owner = "shop" }
}

resource "aws_vpc_security_group_ingress_rule" "debug" {
  security_group_id = aws_security_group.worker["a"].id
  ip_protocol       = "-1"
  cidr_ipv6         = "::/0"
  tags              = { Owner = "shop" }
}

resource "aws_security_group_rule" "desktop" {
  security_group_id = aws_security_group.worker["b"].id
  type              = "ingress"
  protocol          = "tcp"
  from_port         = 3389
  to_port           = 3389
  cidr_blocks       = ["0.0.0.0/0"]
}

resource "aws_instance" "worker" {
  for_each               = aws_security_group.worker
  ami                    = "ami-0a1b2c3d4e5f60002"
  instance_type          = "t3.micro"
  vpc_security_group_ids = [each.value.id]
  tags                   = { Owner = "shop" }
}

resource "random_password" "database" {
  length = 24
}

output "hook" {
  value = "https://hooks.acme.example/deploy?token=${nonsensitive(var.token)}"
}

output "database" {
  value = "postgres://shop:${nonsensitive(random_password.database.result)}@db.acme.example/shop"
}
