name: An RPC server
families: go
recognised: { modules: google.golang.org/grpc connectrpc.com net/rpc }
conventions:
  may_call:
    - { kinds: method, names: "GRPCStatus GetRequestMetadata RequireTransportSecurity Wrap{Unary,Streaming*} {Tag,Handle}{RPC,Conn}" }
