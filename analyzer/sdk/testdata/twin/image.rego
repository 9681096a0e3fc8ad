# METADATA
# custom:
#   kind: stack
#   types: [aws_instance]
package twin.image

deny contains "the image is public" if {
	some image in codeinfra.referents("ami")
	image.external
	image.properties.public
}
