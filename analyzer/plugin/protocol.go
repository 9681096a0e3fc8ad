package plugin

import "google.golang.org/grpc"

const (
	// DebugVariable lists packs to attach to, as NAME=SOCKET with commas between.
	DebugVariable = "CODEINFRA_DEBUG_ANALYZERS"
	// socketVariable tells a pack that the host started where to listen.
	socketVariable = "CODEINFRA_ANALYZER_SOCKET"

	serviceName = "codeinfra.analyzer.v1.Analyzer"

	// messageBytes is the size at which a message is sent. A single step may be
	// larger, so the hard limit is gRPC's own.
	messageBytes = 1 << 20
)

var evaluateStream = grpc.StreamDesc{StreamName: "Evaluate", ClientStreams: true, ServerStreams: true}

// convertAll converts each item. It returns nil for none.
func convertAll[From, To any](items []From, convert func(From) To) []To {
	if len(items) == 0 {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
