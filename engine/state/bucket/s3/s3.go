// Package s3 implements bucket.Bucket with the AWS SDK, which finds credentials as the AWS CLI does.
//
// This package is not part of the promised Go API, and may change in any release.
package s3

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/logging"

	"github.com/codeinfra/codeinfra/engine/state/bucket"
)

// maxAttempts is more than the SDK's default, since a write that fails stops a deployment half-way.
const maxAttempts = 5

type client struct {
	api    *s3.Client
	bucket *string
}

// Open is a bucket.Opener. It reads the AWS configuration, and sends no request.
func Open(ctx context.Context, at bucket.URL) (bucket.Bucket, error) {
	loaded, err := config.LoadDefaultConfig(ctx,
		config.WithRegion(at.Region), config.WithSharedConfigProfile(at.Profile), config.WithLogger(logging.Nop{}))
	if err != nil {
		return nil, fmt.Errorf("the AWS configuration: %w", err)
	}
	if loaded.Region == "" {
		return nil, errors.New("the bucket's region is not known; add ?region=REGION to the backend's URL, or set AWS_REGION")
	}
	loaded.RetryMaxAttempts = cmp.Or(loaded.RetryMaxAttempts, maxAttempts)
	api := s3.NewFromConfig(loaded, func(options *s3.Options) {
		if at.Endpoint != "" {
			options.BaseEndpoint = &at.Endpoint
		}
		// Few stores but AWS's own have a host name for each bucket.
		options.UsePathStyle = options.BaseEndpoint != nil
	})
	return &client{api, &at.Bucket}, nil
}

func (c *client) Get(ctx context.Context, key string) ([]byte, string, error) {
	object, err := c.api.GetObject(ctx, &s3.GetObjectInput{Bucket: c.bucket, Key: &key})
	if errorCode(err) == "NoSuchKey" {
		return nil, "", bucket.ErrNotFound
	} else if err != nil {
		return nil, "", err
	}
	content, err := io.ReadAll(object.Body)
	return content, aws.ToString(object.ETag), errors.Join(err, object.Body.Close())
}

func (c *client) Put(ctx context.Context, key string, content []byte) error {
	_, err := c.api.PutObject(ctx, &s3.PutObjectInput{Bucket: c.bucket, Key: &key, Body: bytes.NewReader(content)})
	return err
}

func (c *client) PutIf(ctx context.Context, key string, content []byte, etag string) (string, error) {
	request := &s3.PutObjectInput{Bucket: c.bucket, Key: &key, Body: bytes.NewReader(content)}
	if etag == "" {
		request.IfNoneMatch = new("*")
	} else {
		request.IfMatch = &etag
	}
	written, err := c.api.PutObject(ctx, request)
	switch code := errorCode(err); {
	case code == "PreconditionFailed" || code == "ConditionalRequestConflict" || code == "NoSuchKey":
		return "", bucket.ErrConflict
	case err != nil:
		return "", err
	}
	return aws.ToString(written.ETag), nil
}

func (c *client) List(ctx context.Context, prefix string) ([]string, error) {
	var keys []string
	for pages := s3.NewListObjectsV2Paginator(c.api, &s3.ListObjectsV2Input{Bucket: c.bucket, Prefix: &prefix}); pages.HasMorePages(); {
		page, err := pages.NextPage(ctx)
		if err != nil {
			return nil, err
		}
		for _, object := range page.Contents {
			keys = append(keys, aws.ToString(object.Key))
		}
	}
	return keys, nil
}

func (c *client) Delete(ctx context.Context, key string) error {
	_, err := c.api.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: c.bucket, Key: &key})
	return err
}

// errorCode returns the code that the store answered with, or "".
func errorCode(err error) string {
	if answer, ok := errors.AsType[smithy.APIError](err); ok {
		return answer.ErrorCode()
	}
	return ""
}
