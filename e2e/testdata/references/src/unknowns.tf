variable "unset" {
  type    = bool
  default = null
}

resource "terraform_data" "late" {
  input = true
}

resource "aws_kms_key" "key" {}

locals {
  unset = null
  late  = terraform_data.late.output
}

resource "aws_ebs_volume" "omitted" {
  availability_zone = "us-east-1a"
  size              = 1
}

resource "aws_ebs_volume" "null_variable" {
  availability_zone = "us-east-1a"
  size              = 1
  encrypted         = var.unset
}

resource "aws_ebs_volume" "null_local" {
  availability_zone = "us-east-1a"
  size              = 1
  encrypted         = local.unset
  kms_key_id        = var.use_left ? null : aws_kms_key.key.arn
}

resource "aws_ebs_volume" "late_local" {
  availability_zone = "us-east-1a"
  size              = 1
  encrypted         = local.late
  kms_key_id        = aws_kms_key.key.arn
  tags              = { Owner = terraform_data.late.id }
}

# A provider reorders a set of blocks, so each must be paired with its own source.
resource "aws_instance" "pending_disk" {
  ami           = "ami-1"
  instance_type = "t3.micro"

  ebs_block_device {
    device_name = "/dev/sdz"
    encrypted   = terraform_data.late.output
  }

  ebs_block_device {
    device_name = "/dev/sdb"
    encrypted   = true
  }
}

resource "aws_instance" "omitted_disk" {
  ami           = "ami-1"
  instance_type = "t3.micro"

  ebs_block_device {
    device_name = "/dev/sdz"
  }

  ebs_block_device {
    device_name = "/dev/sdb"
    encrypted   = terraform_data.late.output
  }
}

resource "aws_instance" "dynamic_disk" {
  ami           = "ami-1"
  instance_type = "t3.micro"

  dynamic "ebs_block_device" {
    for_each = ["/dev/sdb"]
    iterator = disk
    content {
      device_name = disk.value
    }
  }
}

resource "aws_instance" "unknown_disks" {
  ami           = "ami-1"
  instance_type = "t3.micro"

  dynamic "ebs_block_device" {
    for_each = terraform_data.late.output ? ["/dev/sdb"] : []
    content {
      device_name = ebs_block_device.value
      encrypted   = false
    }
  }
}

resource "aws_instance" "no_disks" {
  ami           = "ami-1"
  instance_type = "t3.micro"

  dynamic "ebs_block_device" {
    for_each = []
    content {
      device_name = ebs_block_device.value
    }
  }
}
