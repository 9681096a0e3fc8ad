# Each resource breaks some of the controls that one policy names, and not the others.

variable "unknown" {
  type = string
}

resource "aws_security_group" "v4" {
  ingress {
    protocol    = "tcp"
    from_port   = 22
    to_port     = 22
    cidr_blocks = ["0.0.0.0/0"]
  }
}

resource "aws_security_group" "v6" {
  ingress {
    protocol         = "tcp"
    from_port        = 22
    to_port          = 22
    ipv6_cidr_blocks = ["::/0"]
  }
}

resource "aws_security_group" "v4_and_pending" {
  ingress {
    protocol         = "tcp"
    from_port        = 22
    to_port          = 22
    cidr_blocks      = ["0.0.0.0/0"]
    ipv6_cidr_blocks = [var.unknown]
  }
}

resource "aws_db_instance" "postgres" {
  engine         = "postgres"
  instance_class = "db.t4g.micro"
}

resource "aws_rds_cluster" "encrypted" {
  engine            = "aurora-mysql"
  storage_encrypted = true
}

resource "aws_opensearch_domain" "encrypted" {
  domain_name = "logs"
  encrypt_at_rest {
    enabled = true
  }
}

resource "aws_elasticsearch_domain" "opensearch" {
  domain_name           = "search"
  elasticsearch_version = "OpenSearch_2.19"
}

resource "aws_s3_bucket_acl" "read" {
  bucket = "a"
  acl    = "public-read"
}

resource "aws_s3_bucket_acl" "write" {
  bucket = "b"
  access_control_policy {
    owner {
      id = "owner"
    }
    grant {
      permission = "WRITE"
      grantee {
        type = "Group"
        uri  = "http://acs.amazonaws.com/groups/global/AllUsers"
      }
    }
  }
}

resource "aws_s3_bucket_policy" "read" {
  bucket = "c"
  policy = jsonencode({ Statement = [
    { Effect = "Allow", Principal = "*", Action = ["s3:Get*", "s3:ListBucket"] },
    { Effect = "Allow", Principal = { AWS = "111122223333" }, Action = "s3:PutObject" },
    { Effect = "Deny", Principal = "*", Action = "s3:*", Condition = { Bool = { "aws:SecureTransport" = "false" } } },
  ] })
}

resource "aws_s3_bucket_policy" "write" {
  bucket = "d"
  policy = jsonencode({ Statement = { Effect = "Allow", Principal = "*", Action = "s3:PutObject" } })
}

resource "aws_s3_bucket_policy" "all" {
  bucket = "e"
  policy = jsonencode({ Statement = { Effect = "Allow", Principal = "*", Action = "s3:*" } })
}

resource "aws_dms_replication_task" "target" {
  replication_task_settings = jsonencode({
    Logging = { EnableLogging = true, LogComponents = [{ Id = "TARGET_LOAD", Severity = "LOGGER_SEVERITY_ERROR" }] }
  })
}

resource "aws_dms_replication_task" "none" {
  replication_task_settings = jsonencode({ Logging = { EnableLogging = false } })
}

resource "azurerm_network_security_rule" "rdp" {
  direction              = "Inbound"
  access                 = "Allow"
  protocol               = "Tcp"
  source_address_prefix  = "Internet"
  destination_port_range = "3389"
}

resource "azurerm_storage_account" "containers" {
  blob_properties {
    delete_retention_policy {
      days = 7
    }
  }
}

resource "azurerm_storage_account" "blobs" {
  blob_properties {
    container_delete_retention_policy {
      days = 7
    }
  }
}

resource "google_compute_firewall" "ssh" {
  source_ranges = ["0.0.0.0/0"]
  allow {
    protocol = "tcp"
    ports    = ["20-23"]
  }
}

resource "google_dns_managed_zone" "unsigned" {
  dns_name = "a.example."
}

resource "google_dns_managed_zone" "weak" {
  dns_name = "b.example."
  dnssec_config {
    state = "on"
    default_key_specs {
      key_type  = "zoneSigning"
      algorithm = "rsasha1"
    }
  }
}

resource "google_compute_instance" "default_account" {
  service_account {
    scopes = ["https://www.googleapis.com/auth/devstorage.read_only"]
  }
}

resource "google_sql_database_instance" "sqlserver" {
  database_version = "SQLSERVER_2022_STANDARD"
  settings {
    database_flags {
      name  = "remote access"
      value = "on"
    }
  }
}

resource "google_sql_database_instance" "postgres" {
  database_version = "POSTGRES_17"
  settings {
    database_flags {
      name  = "log_connections"
      value = "on"
    }
    database_flags {
      name  = "log_statement"
      value = "ddl"
    }
    database_flags {
      name  = "log_min_messages"
      value = "panic"
    }
  }
}
