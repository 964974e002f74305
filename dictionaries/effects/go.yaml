# Go. The format is explained in python.yaml.
effects:
  network: >
    net/http.{Get,Post,PostForm,Head,ListenAndServe,ListenAndServeTLS,Serve} net/http.{Client,DefaultClient}.{Do,Get,Post,PostForm,Head}
    net/http.Server.{ListenAndServe,ListenAndServeTLS,Serve,ServeTLS} net.{Dial,DialTimeout,DialTCP,DialUDP,Listen,ListenTCP,ListenUDP,ListenPacket,LookupHost,LookupIP}
    net.Dialer.{Dial,DialContext} net.Listener.Accept net.Conn.{Read,Write} crypto/tls.{Dial,Listen} net/smtp.SendMail
    google.golang.org/grpc.**.{Dial,DialContext,Serve,Invoke} github.com/gin-gonic/gin.**.{Run,RunTLS} github.com/gorilla/websocket.**.{Dial,ReadMessage,WriteMessage}
  database: >
    {database/sql,github.com/jmoiron/sqlx,github.com/jackc/pgx}.**.{Query,QueryRow,Exec,Prepare,Ping,Begin}{,Context}
    {database/sql,github.com/jmoiron/sqlx,github.com/jackc/pgx}.**.{BeginTx,Commit,Rollback} github.com/jmoiron/sqlx.**.{Get,Select,NamedExec,Connect}
    {gorm.io/gorm,github.com/jinzhu/gorm}.**.{Find,First,Last,Take,Create,Save,Update,Updates,Delete,Exec,Scan,Count,Transaction,AutoMigrate}
    go.mongodb.org/mongo-driver.**.{Find,FindOne,InsertOne,InsertMany,UpdateOne,UpdateMany,DeleteOne,DeleteMany,Aggregate}
    {github.com/redis/go-redis,github.com/go-redis/redis}.**.{Get,Set,SetNX,Del,HGet,HSet,Incr,Expire,Publish}
  processes: os/exec.**.{Run,Start,Output,CombinedOutput} os.StartProcess syscall.{Exec,ForkExec}
  writes_files: >
    os.{Create,CreateTemp,WriteFile,Mkdir,MkdirAll,MkdirTemp,Remove,RemoveAll,Rename,Chmod,Chown,Symlink,Link,Truncate} io/ioutil.{WriteFile,TempFile,TempDir}
  reads_files: >
    os.{Open,ReadFile,ReadDir,Stat,Lstat,Readlink} io/ioutil.{ReadFile,ReadDir} path/filepath.{Walk,WalkDir,Glob} net/http.ServeFile
    {html,text}/template.**.{ParseFiles,ParseGlob}
  opens_files: os.OpenFile
  exits: os.Exit log.{Fatal,Fatalf,Fatalln}
  sets_environment: os.{Setenv,Unsetenv,Clearenv}
  reads_environment: os.{Getenv,LookupEnv,Environ,ExpandEnv}
  concurrency: golang.org/x/sync/errgroup.**.Go time.AfterFunc
  waits: time.Sleep
  prints: fmt.{Print,Printf,Println} print println
  logs: >
    {log,go.uber.org/zap,github.com/sirupsen/logrus}.**.{Print,Printf,Println,Debug,Debugf,Info,Infof,Warn,Warnf,Errorf} log/slog.**.Error
  random: "{math/rand,math/rand/v2}.{Int,Intn,IntN,Int63,Float64,Perm,Shuffle} crypto/rand.{Read,Int} github.com/google/uuid.{New,NewString}"
  clock: time.{Now,Since,Until}
pure: >
  time.Time.* time.Now.Add unsafe.* len cap make new min max append string int int32 int64 uint uint8 uint16 uint32 uint64 float32 float64 byte rune bool
  {strings,strconv,math,unicode,unicode/utf8,path}.* bytes.{Equal,Contains,HasPrefix,HasSuffix,Index,IndexByte} errors.{New,Is}
  fmt.{Sprint,Sprintf,Errorf} path/filepath.{Join,Base,Dir,Ext,Clean} slices.{Contains,Index}
mutators: Add Set Del Store Delete Swap Reset Write WriteString WriteByte PushBack PushFront Remove Put
