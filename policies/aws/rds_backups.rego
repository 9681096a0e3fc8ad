# METADATA
# title: Databases keep backups long enough
# description: >-
#   Damage to data is often noticed days later, and can be undone only as far back as the
#   backups go.
# custom:
#   types: [aws_db_instance, aws_rds_cluster, aws_docdb_cluster, aws_neptune_cluster]
#   severity: medium
#   controls: {aws-fsbp: [RDS.11]}
#   fix: Set backup_retention_period to at least the required number of days, 7 by default.
#   config:
#     properties:
#       minimumDays:
#         description: The fewest days for which automatic backups must be kept.
#         type: integer
#         minimum: 1
#         maximum: 35
#         default: 7
package aws.rds_backups

import data.aws.lib.rds

deny contains {"message": message, "path": "backup_retention_period"} if {
	not rds.is_replica
	days < input.config.minimumDays
	not rds.is_cluster_member
}

days := object.get(input.properties, "backup_retention_period", unset_days)

# Left unset, a cluster keeps one day and an instance none; a restored database follows its source.
default unset_days := 1

unset_days := input.config.minimumDays if rds.is_restored

unset_days := 0 if {
	input.type == "aws_db_instance"
	not rds.is_restored
}

message := "database keeps no backups" if days == 0

message := sprintf("backups are kept for %d of the required %d days", [days, input.config.minimumDays]) if days > 0
