# METADATA
# custom:
#   kind: stack
#   types: [aws_s3_bucket]
package twin.block

deny contains "no block" if count(codeinfra.referrers("aws_s3_bucket_public_access_block", "bucket")) == 0
