# Lua. The format is explained in python.yaml.
effects:
  network: socket.{connect,bind} socket.**.{connect,send,receive,accept,request} ssl.https.request resty.http.**.{request,request_uri,connect} ngx.socket.**.{connect,send,receive}
  database: "{luasql,lsqlite3,pgmoon,resty.mysql}.**.{connect,execute,exec,query,open} resty.redis.**.{connect,get,set,del}"
  processes: os.execute io.popen vim.system vim.fn.{system,systemlist,jobstart}
  writes_files: os.{remove,rename,tmpname} lfs.{mkdir,rmdir,touch,link} love.filesystem.{write,remove} vim.fn.{writefile,mkdir}
  reads_files: dofile loadfile lfs.{dir,attributes,symlinkattributes} love.filesystem.read vim.fn.readfile
  opens_files: io.open
  exits: os.exit
  reads_environment: os.getenv
  waits: socket.sleep ngx.sleep
  prints: print io.write io.{stdout,stderr}.write
  logs: ngx.log vim.notify
  random: math.random
  clock: os.clock
pure: >
  assert type tostring tonumber pairs ipairs next select rawget rawequal getmetatable unpack table.{concat,unpack}
  string.* math.{abs,min,max,floor,ceil,sqrt,fmod}
