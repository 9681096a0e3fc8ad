# Databases that take their settings from another.
package aws.lib.rds

# is_replica holds for a read replica, whose data is safe as long as its source is.
is_replica if {
	some attribute in ["replicate_source_db", "replication_source_identifier"]
	codeinfra.is_set(attribute)
}

# is_restored holds for a database made from a backup of another.
is_restored if {
	some attribute in ["snapshot_identifier", "restore_to_point_in_time"]
	codeinfra.is_set(attribute)
}

# is_cluster_member holds for an instance whose storage belongs to an Aurora cluster.
is_cluster_member if {
	input.type == "aws_db_instance"
	startswith(input.properties.engine, "aurora")
}
