# Swift. The format is explained in python.yaml.
effects:
  network: URLSession.**.{data,dataTask,download,downloadTask,upload,uploadTask,bytes,webSocketTask} AF.{request,download,upload} NWConnection.{start,send,receive} NWListener.start
  database: sqlite3_{open,open_v2,exec,step} {NSManagedObjectContext,ModelContext}.{save,fetch,execute} Realm.{write,objects} {DatabaseQueue,DatabasePool}.{read,write}
  processes: Process.{run,launch,launchedProcess} posix_spawn
  writes_files: FileManager.**.{createFile,createDirectory,removeItem,moveItem,copyItem,setAttributes,createSymbolicLink} Data.write
  reads_files: FileManager.**.{fileExists,contents,contentsOfDirectory,attributesOfItem,enumerator}
  opens_files: FileHandle fopen
  exits: exit abort
  sets_environment: setenv unsetenv
  reads_environment: getenv
  concurrency: Task Task.detached DispatchQueue.**.{async,asyncAfter} Thread.{start,detachNewThread}
  waits: sleep usleep {Task,Thread}.sleep
  prints: print debugPrint dump
  logs: NSLog os_log Logger.{debug,info,notice,warning,error,fault}
  random: "{Int,Double,Bool}.random arc4random arc4random_uniform"
pure: >
  String Int Double Bool Array Set Dictionary Float CGFloat ObjectIdentifier min max abs zip type assert precondition
  **.{map,compactMap,flatMap,filter,reduce,contains,first,sorted,joined,hasPrefix,hasSuffix,lowercased,uppercased,split,enumerated}
mutators: append insert remove removeAll removeFirst removeLast removeValue updateValue popLast sort toggle merge
environment: ProcessInfo.processInfo.environment
