# What library calls do. A pattern is the dotted path of a call, following imports and without `()`:
#   a.{b,c}    a.b and a.c
#   a.*        any name directly in a
#   a.**.f     f anywhere below a, as in a.connect().cursor().f
#   **.f       f on any library value
# `pure` calls change nothing. `mutators` are methods that change the collection they are called on.
# `environment` names the variables that hold the environment, as they are written.
effects:
  network: >
    {requests,httpx,niquests}.{get,post,put,patch,delete,head,options,request,stream}
    {requests.Session,requests.session,requests.sessions.Session,httpx.Client,httpx.AsyncClient,aiohttp.ClientSession}.{get,post,put,patch,delete,head,options,request,send,stream,ws_connect}
    aiohttp.request aiohttp.web.run_app urllib.request.{urlopen,urlretrieve} urllib3.**.{request,urlopen}
    http.client.**.{request,connect,getresponse} socket.{create_connection,create_server,getaddrinfo,gethostbyname,getfqdn}
    socket.socket.{connect,bind,listen,accept,send,sendall,sendto,recv,recvfrom} asyncio.{open_connection,start_server}
    smtplib.{SMTP,SMTP_SSL} smtplib.**.{sendmail,send_message,login} ftplib.FTP imaplib.{IMAP4,IMAP4_SSL}
    websockets.{connect,serve} uvicorn.run werkzeug.serving.run_simple django.core.mail.{send_mail,send_mass_mail}
    {socketserver,http.server,wsgiref}.**.serve_forever boto3.**.{put_object,get_object,upload_file,download_file,send_message}
  database: >
    {sqlite3,psycopg,psycopg2,pymysql,MySQLdb,mysql,asyncpg,aiosqlite,oracledb,cx_Oracle,pyodbc,duckdb}.**.{connect,execute,executemany,executescript,commit,rollback,fetchone,fetchall,fetchmany,fetch,fetchrow}
    {sqlalchemy,flask_sqlalchemy,sqlmodel}.**.{execute,exec,commit,flush,rollback,scalar,scalars,query,create_all,drop_all}
    django.db.**.{save,delete,create,get_or_create,update_or_create,bulk_create,bulk_update,execute,aggregate,exists,refresh_from_db}
    {pymongo,motor}.**.{find,find_one,insert_one,insert_many,update_one,update_many,delete_one,delete_many,aggregate}
    redis.**.{get,set,setex,delete,hget,hset,incr,expire,lpush,rpush,publish} pandas.{read_sql,read_sql_query} pandas.**.to_sql
  processes: >
    subprocess.{run,call,check_call,check_output,Popen,getoutput,getstatusoutput} os.{system,popen,fork,execv,execve,execvp,execvpe,spawnv,startfile}
    asyncio.{create_subprocess_exec,create_subprocess_shell} multiprocessing.{Pool,Process.start} webbrowser.open
  writes_files: >
    os.{remove,unlink,rename,replace,mkdir,makedirs,rmdir,removedirs,chmod,chown,symlink,link,utime,truncate}
    shutil.{copy,copy2,copyfile,copytree,move,rmtree,make_archive,unpack_archive,copymode,copystat}
    pathlib.**.{write_text,write_bytes,mkdir,unlink,rmdir,touch,chmod,symlink_to}
    tempfile.{mkstemp,mkdtemp,NamedTemporaryFile,TemporaryFile,TemporaryDirectory} pandas.**.{to_excel,to_parquet} numpy.{save,savez,savetxt} torch.save
  reads_files: >
    os.{listdir,scandir,walk,stat,readlink,access} os.path.{exists,isfile,isdir,islink,getsize,getmtime} glob.{glob,iglob}
    pathlib.**.{read_text,read_bytes,iterdir,glob,rglob,exists,is_file,is_dir,stat}
    pandas.{read_csv,read_excel,read_parquet} numpy.{load,loadtxt} torch.load dotenv.{load_dotenv,dotenv_values}
  opens_files: open builtins.open {io,os,codecs,gzip,bz2,tarfile,aiofiles,shelve}.open pathlib.**.open
  exits: sys.exit os._exit os.abort exit quit
  sets_environment: os.{putenv,unsetenv} os.environ.{setdefault,update,pop}
  reads_environment: os.getenv os.environ.{get,copy,items}
  concurrency: >
    threading.{Thread,Timer}.start asyncio.{create_task,ensure_future,gather,to_thread} concurrent.futures.**.{submit,map}
  waits: time.sleep asyncio.sleep
  prints: print builtins.print pprint.pprint sys.{stdout,stderr}.write {click,typer}.{echo,secho} traceback.print_exc
  logs: "{logging,loguru,structlog}.**.{debug,info,warning,warn,error,exception,critical,log}"
  random: random.{random,randint,randrange,choice,choices,sample,shuffle,uniform} secrets.{token_hex,token_bytes,token_urlsafe,choice} uuid.uuid4 os.urandom
  clock: time.{time,time_ns,monotonic,perf_counter} datetime.datetime.{now,utcnow,today} datetime.date.today django.utils.timezone.now
pure: >
  {,builtins.}{len,isinstance,issubclass,hasattr,getattr,callable,type,id,hash,repr,str,bytes,int,float,bool,abs,min,max,sum,round,divmod,ord,chr,hex,any,all,sorted,reversed,enumerate,zip,range,list,tuple,set,frozenset,dict,map,filter,format,super,iter,slice}
  {str,bytes,int,float,tuple,frozenset}.* dict.{get,keys,values,items,copy} list.{index,count,copy} set.{union,intersection,difference,copy}
  **.{startswith,endswith,lower,upper,strip,lstrip,rstrip,split,rsplit,splitlines,partition,rpartition,encode,decode,format,items,keys,values}
  math.* typing.cast os.fspath os.path.{join,basename,dirname,split,splitext,normpath,isabs}
mutators: append appendleft extend insert remove pop popleft popitem clear sort reverse add discard update setdefault put move_to_end
environment: os.environ
