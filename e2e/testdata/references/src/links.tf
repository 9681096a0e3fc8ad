# By count.index, with one sibling left out.
resource "aws_s3_bucket" "counted" {
  count = 3
}

resource "aws_s3_bucket_public_access_block" "counted" {
  count  = 2
  bucket = aws_s3_bucket.counted[count.index].id
}

# By each.key, for some of the keys.
resource "aws_s3_bucket" "keyed" {
  for_each = toset(["a", "b", "c.\"d\""])
}

resource "aws_s3_bucket_public_access_block" "keyed" {
  for_each = toset(["a", "c.\"d\""])
  bucket   = aws_s3_bucket.keyed[each.key].id
}

# By each.value, through a filter.
resource "aws_s3_bucket" "filtered" {
  for_each = toset(["kept", "dropped"])
}

resource "aws_s3_bucket_public_access_block" "filtered" {
  for_each = { for name, bucket in aws_s3_bucket.filtered : name => bucket if name == "kept" }
  bucket   = each.value.id
}

# By an element of a splat.
resource "aws_s3_bucket" "splat" {
  count = 2
}

resource "aws_s3_bucket_public_access_block" "splat" {
  count  = 1
  bucket = element(aws_s3_bucket.splat[*].id, count.index)
}

# By a condition.
variable "use_left" { default = true }

resource "aws_s3_bucket" "left" {}
resource "aws_s3_bucket" "right" {}

resource "aws_s3_bucket_public_access_block" "chosen" {
  bucket = var.use_left ? aws_s3_bucket.left.id : aws_s3_bucket.right.id
}

# By a name that is written twice.
resource "aws_s3_bucket" "named" {
  bucket = "named"
}

resource "aws_s3_bucket_public_access_block" "named" {
  bucket = "named"
}

# By a name that is computed twice.
resource "random_pet" "suffix" {}

resource "aws_s3_bucket" "twin" {
  bucket = "twin-${random_pet.suffix.id}"
}

resource "aws_s3_bucket_public_access_block" "twin" {
  bucket = "twin-${random_pet.suffix.id}"
}

# By way of another companion.
resource "aws_s3_bucket" "ordered" {}

resource "aws_s3_bucket_ownership_controls" "ordered" {
  bucket = aws_s3_bucket.ordered.id

  rule {
    object_ownership = "BucketOwnerEnforced"
  }
}

resource "aws_s3_bucket_public_access_block" "ordered" {
  bucket = aws_s3_bucket_ownership_controls.ordered.id
}

# Out of one module and into another.
module "made" {
  source   = "./modules/bucket"
  for_each = toset(["guarded", "bare"])
}

module "guard" {
  source   = "./modules/block"
  for_each = toset(["guarded"])
  bucket   = module.made[each.key].id
}

# Through a local in a module, which hides what goes into that module only.
resource "aws_s3_bucket" "wrapped" {
  for_each = toset(["guarded", "bare"])
}

module "wrapper" {
  source  = "./modules/wrapper"
  buckets = { for name, bucket in aws_s3_bucket.wrapped : name => bucket.id }
}

# Forwards: to several, to one outside the plan, and to none.
resource "aws_security_group" "many" {
  count = 2
  name  = "many"
}

resource "aws_lb" "all" {
  subnets         = ["subnet-1"]
  security_groups = aws_security_group.many[*].id
}

resource "aws_lb" "outside" {
  subnets         = ["subnet-1"]
  security_groups = ["sg-0123"]
}

resource "aws_lb" "none" {
  subnets = ["subnet-1"]
}
