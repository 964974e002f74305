# JavaScript and TypeScript. The format is explained in python.yaml.
effects:
  network: >
    {,window.,globalThis.}fetch node-fetch cross-fetch undici.{fetch,request} WebSocket WebSocket.send EventSource XMLHttpRequest.{open,send} navigator.sendBeacon
    {axios,got,ky,superagent} {axios,axios.create,got,ky,superagent}.{get,post,put,patch,delete,head,request}
    {http,https}.{get,request} {http,https,http2,net,express,koa,fastify}.**.listen {net,tls,http2}.{connect,createConnection} dns.{lookup,resolve}
    @angular/common/http.HttpClient.{get,post,put,patch,delete,request} nodemailer.**.sendMail {$,jquery}.{ajax,getJSON} wx.request uni.request
  database: >
    {pg,mysql,mysql2,sqlite3,better-sqlite3,sqlite,mssql}.**.{query,execute,exec,run,all,connect}
    @prisma/client.**.{findMany,findFirst,findUnique,create,createMany,update,updateMany,upsert,delete,deleteMany,count,$transaction,$queryRaw}
    {mongodb,mongoose}.**.{connect,findOne,findById,insertOne,insertMany,updateOne,updateMany,deleteOne,deleteMany,findOneAndUpdate,findByIdAndUpdate,aggregate,save}
    {typeorm,sequelize}.**.{findOne,findAll,findOneBy,findByPk,save,destroy,query,getMany,getOne,transaction}
    {redis,ioredis}.**.{get,set,del,hget,hset,incr,expire,publish} indexedDB.open
  processes: child_process.{exec,execSync,execFile,execFileSync,spawn,spawnSync,fork} execa execa.{execa,execaSync} cross-spawn cluster.fork Bun.spawn
  writes_files: >
    {fs,fs-extra,graceful-fs}.**.{writeFile,appendFile,mkdir,mkdtemp,rm,rmdir,unlink,rename,copyFile,cp,chmod,symlink,truncate,copy,move,remove,ensureDir,outputFile,writeJson}{,Sync}
    fs.createWriteStream Deno.{writeFile,writeTextFile,remove,mkdir} Bun.write
  reads_files: >
    {fs,fs-extra,graceful-fs}.**.{readFile,readdir,stat,lstat,exists,access,readlink,realpath,readJson,pathExists}{,Sync}
    fs.{createReadStream,watch} {glob,fast-glob}.{glob,sync,globSync} Deno.{readFile,readTextFile,readDir} dotenv.config
  opens_files: fs.**.{open,openSync}
  exits: process.{exit,abort} Deno.exit
  reads_environment: Deno.env.get
  concurrency: Worker worker_threads.Worker
  prints: console.{log,info,warn,error,debug,table,trace} process.{stdout,stderr}.write
  logs: "{winston,pino,bunyan,loglevel}.**.{debug,info,warn,error,fatal} @nestjs/common.Logger.{log,warn,error,debug}"
  random: Math.random crypto.{randomUUID,randomBytes,randomInt,getRandomValues} uuid.v4 nanoid.nanoid
  clock: Date.now performance.now process.hrtime
pure: >
  String Number Boolean Array Map Set Symbol RegExp parseInt parseFloat isNaN isFinite encodeURIComponent decodeURIComponent
  {String,string,Number,number}.* Math.{abs,min,max,floor,ceil,round,pow,sqrt,trunc,sign,log} Object.{keys,values,entries,is,getPrototypeOf,fromEntries,hasOwn}
  Array.{isArray,from,of,map,filter,find,findIndex,some,every,reduce,flat,flatMap,join,concat,at} {Map,Set,WeakMap,WeakSet}.{get,has,keys,values,entries}
  **.{includes,indexOf,lastIndexOf,slice,substring,startsWith,endsWith,toLowerCase,toUpperCase,trim,split,charAt,charCodeAt,toString,hasOwnProperty}
  path.{join,basename,dirname,extname,normalize,isAbsolute}
mutators: push pop shift unshift splice sort reverse fill add set delete clear
environment: process.env
