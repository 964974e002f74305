# Dart. An import names no types, so a path may lack its library. The format is explained in python.yaml.
effects:
  network: >
    package:http/http.dart.**.{get,post,put,patch,delete,head,read,send} Dio.{get,post,put,patch,delete,request,download} HttpClient.{getUrl,postUrl,openUrl,get,post}
    {Socket,SecureSocket,WebSocket,WebSocketChannel}.connect {ServerSocket,HttpServer}.bind InternetAddress.lookup
  database: openDatabase Database.{query,rawQuery,insert,rawInsert,update,delete,execute,transaction} FirebaseFirestore.**.{get,set,add,update,delete} Hive.openBox
  processes: Process.{run,runSync,start}
  writes_files: "{File,Directory}.{writeAsString,writeAsBytes,create,createTemp,delete,rename,copy}{,Sync} File.openWrite"
  reads_files: "{File,Directory}.{readAsString,readAsBytes,readAsLines,exists,list,stat}{,Sync} File.openRead rootBundle.{load,loadString}"
  opens_files: File.{open,openSync}
  exits: exit
  concurrency: Isolate.{spawn,run} compute
  waits: sleep Future.delayed
  prints: print debugPrint {stdout,stderr}.{write,writeln}
  random: Random.**.{nextInt,nextDouble,nextBool}
  clock: DateTime.now
pure: >
  identical min max {String,int,double}.* DateTime.add
  **.{toString,contains,containsKey,startsWith,endsWith,substring,toLowerCase,toUpperCase,trim,split,join,map,where,any,every,toList,toSet,indexOf}
mutators: add addAll insert remove removeAt removeLast removeWhere clear sort putIfAbsent update write writeln
environment: Platform.environment
