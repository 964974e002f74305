# Rust. The format is explained in python.yaml.
effects:
  network: >
    {std,tokio,async_std,mio}.net.**.{connect,connect_timeout,bind,accept,send_to,recv_from,lookup_host} reqwest.{get,blocking.get} reqwest.**.{send,execute}
    ureq.**.{call,send,send_json,send_string} axum.serve {hyper,tonic,warp}.**.{serve,connect} actix_web.HttpServer.**.{bind,run}
  database: >
    {rusqlite,postgres,tokio_postgres,mysql}.**.{open,connect,execute,execute_batch,query,query_row,query_map,query_one,commit}
    sqlx.**.{connect,execute,fetch,fetch_one,fetch_all,fetch_optional,begin,commit} diesel.**.{execute,load,get_result,get_results,first}
    sea_orm.**.{connect,exec,one,all} redis.**.{query,query_async} mongodb.**.{find_one,insert_one,update_one,delete_one}
  processes: "{std,tokio}.process.Command.**.{spawn,output,status}"
  writes_files: >
    {std,tokio}.fs.{write,copy,rename,create_dir,create_dir_all,remove_file,remove_dir,remove_dir_all,hard_link,set_permissions,File.create,File.create_new}
    tempfile.{tempfile,tempdir,NamedTempFile.new,NamedTempFile.new_in}
  reads_files: >
    {std,tokio}.fs.{read,read_to_string,read_dir,read_link,metadata,symlink_metadata,canonicalize,File.open}
    std.path.**.{exists,try_exists,is_file,is_dir,read_dir,canonicalize}
  opens_files: "{std,tokio}.fs.OpenOptions.**.open"
  exits: std.process.{exit,abort}
  sets_environment: std.env.{set_var,remove_var}
  reads_environment: std.env.{var,var_os,vars,vars_os}
  concurrency: std.thread.{spawn,scope} std.thread.Builder.**.spawn tokio.{spawn,task.spawn,task.spawn_blocking,task.spawn_local} rayon.{spawn,join,scope}
  waits: std.thread.sleep tokio.time.{sleep,sleep_until}
  prints: "{,std.}{println,print,eprintln,eprint,dbg}"
  logs: "{log,tracing}.{trace,debug,info,warn,error}"
  random: rand.{random,thread_rng,rng} uuid.Uuid.new_v4 fastrand.*
  clock: std.time.{Instant,SystemTime}.now chrono.{Utc,Local}.now
pure: >
  std.**.{new,default,from,with_capacity,as_os_str,to_path_buf} Some Ok Err format vec matches {Box,Arc,Rc,Vec,String}.{new,from,with_capacity}
  **.{Some,Ok,Err,len,is_empty,is_some,is_none,is_ok,is_err,clone,cloned,copied,to_string,to_owned,into,as_ref,as_str,as_bytes,as_slice,as_deref,iter,into_iter,chars,collect,unwrap,expect,unwrap_or,unwrap_or_default,unwrap_or_else,ok,ok_or,ok_or_else,map,map_err,map_or,and_then,filter,filter_map,any,all,contains,contains_key,starts_with,ends_with,trim,min,max,first,last,enumerate}
mutators: push push_str push_back push_front pop pop_back pop_front insert remove clear extend extend_from_slice append truncate retain drain sort swap take set store fetch_add fetch_sub
