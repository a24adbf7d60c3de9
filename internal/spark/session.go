package spark

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"regexp"
	"strconv"
	"strings"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/arrow-go/v18/arrow/array"
	"github.com/apache/arrow-go/v18/arrow/memory"
	"github.com/apache/spark-connect-go/spark/client/channel"
	"github.com/apache/spark-connect-go/spark/sparkerrors"
	"github.com/apache/spark-connect-go/spark/sql"
	"golang.org/x/oauth2"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/credentials/oauth"

	"github.com/ontokern/ontokern/internal/lazy"
)

// Errors that [Run] wraps.
var (
	ErrConnection = errors.New("no connection to the Spark Connect server")
	ErrNoWorker   = errors.New("a Spark worker cannot run the program")
)

// A session is a connection to a Spark Connect server.
type session struct {
	sql.SparkSession
	conn *grpc.ClientConn
}

// dialled hands the client a connection that we can watch.
type dialled struct {
	channel.Builder
	conn *grpc.ClientConn
}

func (d dialled) Build(context.Context) (*grpc.ClientConn, error) { return d.conn, nil }

// connect calls lost once the server cannot be reached. The client alone would try again for ten minutes.
func connect(ctx context.Context, remote string, lost func(error)) (*session, error) {
	address, err := channel.NewBuilder(remote)
	if err != nil { // its text may hold a token
		return nil, errors.New("the server's address must have the form sc://HOST:PORT")
	}
	conn, err := dial(address)
	if err != nil {
		return nil, err
	}
	go func() {
		for state := conn.GetState(); state != connectivity.TransientFailure; state = conn.GetState() {
			if !conn.WaitForStateChange(ctx, state) {
				return
			}
		}
		lost(fmt.Errorf("%w at %s:%d", ErrConnection, address.Host(), address.Port()))
	}()
	client, err := sql.NewSessionBuilder().WithChannelBuilder(dialled{address, conn}).Build(ctx)
	return &session{client, conn}, err
}

// dial is the client's own way to connect, but for its limit of 4 MiB on an answer, which a few blocks pass.
func dial(address *channel.BaseBuilder) (*grpc.ClientConn, error) {
	options := []grpc.DialOption{grpc.WithAuthority(address.Host()), grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32))}
	if address.Token() == "" {
		options = append(options, grpc.WithTransportCredentials(insecure.NewCredentials()))
	} else {
		token := oauth.TokenSource{TokenSource: oauth2.StaticTokenSource(&oauth2.Token{AccessToken: address.Token()})}
		options = append(options, grpc.WithTransportCredentials(credentials.NewTLS(nil)), grpc.WithPerRPCCredentials(token))
	}
	return grpc.NewClient(net.JoinHostPort(address.Host(), strconv.Itoa(address.Port())), options...)
}

// quote returns a text as a literal of SQL. The session must not substitute variables.
func quote(text string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(text) + "'"
}

// command returns a literal for TRANSFORM … USING, which Spark passes to a shell. The rest of the input is read after a
// failure, or Spark would report a broken pipe in place of the cause.
func command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return quote(strings.Join(quoted, " ") + " || { status=$?; cat >/dev/null; exit $status; }")
}

func (s *session) exec(ctx context.Context, statements ...string) error {
	for _, statement := range statements {
		if _, err := s.Sql(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}

// texts returns the result of a query that has one column, of strings.
func (s *session) texts(ctx context.Context, query string) (texts []string, err error) {
	frame, err := s.Sql(ctx, query)
	if err != nil {
		return nil, err
	}
	result, err := frame.ToArrow(ctx)
	if err != nil || *result == nil {
		return nil, err
	}
	for _, chunk := range (*result).Column(0).Data().Chunks() {
		for i := range chunk.Len() {
			texts = append(texts, chunk.ValueStr(i))
		}
	}
	return texts, nil
}

// upload makes a view with the one column "line".
func (s *session) upload(ctx context.Context, view string, lines []string) error {
	schema := arrow.NewSchema([]arrow.Field{{Name: "line", Type: arrow.BinaryTypes.String}}, nil)
	column := array.NewStringBuilder(memory.DefaultAllocator)
	column.AppendValues(lines, nil)
	frame, err := s.CreateDataFrameFromArrow(ctx, array.NewTableFromSlice(schema, [][]arrow.Array{{column.NewArray()}}))
	if err != nil {
		return err
	}
	return frame.CreateTempView(ctx, view, true, false)
}

var (
	workerFault  = lazy.Regexp(regexp.QuoteMeta(WorkerPrefix) + `(.*)`)
	cannotRun    = lazy.Regexp(`Subprocess exited with status 12[67]\. Error: (.*)`)
	sqlStatement = lazy.Regexp(`(?s)\s*SQLSTATE.*|\n\s+at .*`)
)

// plain leaves, of an error from Spark, what says the cause.
func plain(err error) error {
	var fault *sparkerrors.SparkError
	if !errors.As(err, &fault) {
		return err
	}
	if fault.Code == codes.Unavailable {
		return fmt.Errorf("%w: %s", ErrConnection, fault.Message)
	} else if found := cannotRun().FindStringSubmatch(fault.Message); found != nil {
		return fmt.Errorf("%w: %s", ErrNoWorker, found[1])
	} else if found := workerFault().FindStringSubmatch(fault.Message); found != nil {
		return fmt.Errorf("on a Spark worker: %s", found[1])
	}
	return fmt.Errorf("from Spark: %s", sqlStatement().ReplaceAllString(fault.Message, ""))
}
