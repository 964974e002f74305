# C and C++. The format is explained in python.yaml.
effects:
  network: >
    connect listen accept accept4 send sendto sendmsg recv recvfrom recvmsg getaddrinfo gethostbyname SSL_{connect,accept,read,write}
    curl_{easy,multi}_perform WinHttp{SendRequest,ReceiveResponse,ReadData,WriteData} libssh2_session_handshake {boost.asio,asio}.**.{connect,async_connect,accept,async_accept}
  database: sqlite3_{open,open_v2,exec,step} PQ{connectdb,exec,execParams} mysql_{real_connect,query,real_query} redisCommand
  processes: "{,std.}system popen fork vfork exec{l,lp,le,v,vp,ve} posix_spawn{,p} CreateProcess{,A,W}"
  writes_files: >
    creat mkdir rmdir unlink unlinkat rename chmod chown symlink truncate ftruncate mkstemp mkdtemp {DeleteFile,MoveFile,MoveFileEx,CopyFile,CreateDirectory,RemoveDirectory,SetFileAttributes}{,A,W}
    std.ofstream std.filesystem.{create_directory,create_directories,remove,remove_all,rename,copy,copy_file}
  reads_files: stat lstat access opendir readdir readlink realpath scandir _waccess {FindFirstFile,FindFirstFileEx,GetFileAttributes,GetFileAttributesEx}{,A,W} std.ifstream std.filesystem.{exists,is_directory,is_regular_file,file_size,directory_iterator}
  opens_files: "{,std.}fopen freopen fopen_s open openat CreateFile{,A,W} std.fstream"
  exits: "{,std.}{exit,abort,quick_exit} _exit _Exit std.terminate ExitProcess"
  sets_environment: setenv putenv unsetenv SetEnvironmentVariable{,A,W}
  reads_environment: "{,std.}getenv secure_getenv _wgetenv {GetEnvironmentVariable,GetEnvironmentStrings,ExpandEnvironmentStrings}{,A,W}"
  concurrency: pthread_create thrd_create CreateThread std.{thread,jthread,async}
  waits: sleep usleep nanosleep Sleep std.this_thread.{sleep_for,sleep_until}
  prints: "{,std.}{printf,puts,putchar,perror,vprintf} std.{print,println} fmt.print"
  logs: syslog spdlog.{debug,info,warn,error}
  random: "{,std.}rand random getrandom arc4random RAND_bytes"
  clock: time gettimeofday clock_gettime std.chrono.**.now
pure: >
  {,std.}{strlen,strcmp,strncmp,strcasecmp,strncasecmp,strchr,strrchr,strstr,memcmp,memchr,abs,fabs,sqrt,pow,floor,ceil,isalpha,isdigit,isspace,isalnum,tolower,toupper,atoi}
  assert static_assert {ntoh,hton}{l,s} wcs{len,cmp,ncmp} str{spn,cspn} std.{min,max,move,forward,string,to_string,make_pair} **.{size,length,empty,begin,end,c_str,substr,front,back,count}
mutators: push_back push_front pop_back pop_front emplace emplace_back insert erase clear resize assign append push pop reset swap store
