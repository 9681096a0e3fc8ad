# METADATA
# title: Databases are encrypted
# description: >-
#   The storage, backups and snapshots of an unencrypted database are all in the clear.
#   Encryption can be chosen only when it is created.
# custom:
#   types: [aws_db_instance, aws_rds_cluster, aws_docdb_cluster, aws_neptune_cluster, aws_rds_global_cluster]
#   level: mandatory
#   severity: high
#   controls: {aws-fsbp: [RDS.3], cis-aws-5.0: ["2.2.1"]}
#   fix: >-
#     Set storage_encrypted = true. To keep the data of an existing database, restore it from an
#     encrypted copy of a snapshot.
package aws.rds_encrypted

import data.aws.lib.rds

deny contains {"message": "database is not encrypted", "path": "storage_encrypted"} if unencrypted

remediate contains {"op": "add", "path": "/storage_encrypted", "value": true} if {
	input.action in {"create", "replace"}
	not has_source
	unencrypted
}

unencrypted if {
	not input.properties.storage_encrypted
	not implied
}

# Aurora Serverless v1 is always encrypted.
implied if input.properties.engine_mode == "serverless"

implied if rds.is_cluster_member

# Left unset, it follows the source. Once the database exists, the real value is here.
implied if {
	has_source
	not input.properties.storage_encrypted == false
}

has_source if rds.is_replica

has_source if rds.is_restored

has_source if {
	input.type != "aws_rds_global_cluster"
	codeinfra.is_set("global_cluster_identifier")
}

has_source if codeinfra.is_set("source_db_cluster_identifier")
