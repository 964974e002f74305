# Java and Kotlin. The format is explained in python.yaml.
effects:
  network: >
    java.net.{Socket,ServerSocket,DatagramSocket} java.net.**.{openConnection,openStream,connect,accept,bind,getResponseCode,getByName,send,sendAsync,receive}
    java.nio.channels.{SocketChannel,ServerSocketChannel}.{connect,bind,accept,read,write} {okhttp3,retrofit2,org.apache.http,org.apache.hc}.**.{execute,enqueue,proceed}
    org.springframework.web.**.{getForObject,getForEntity,postForObject,postForEntity,exchange,retrieve} io.ktor.client.**.{get,post,put,delete,request}
    {javax,jakarta}.mail.Transport.send org.springframework.mail.**.send
  database: >
    {java,javax}.sql.**.{getConnection,execute,executeQuery,executeUpdate,executeBatch,commit,rollback}
    {javax,jakarta}.persistence.**.{persist,merge,remove,find,flush,getResultList,getSingleResult,executeUpdate}
    org.springframework.jdbc.**.{query,queryForObject,queryForList,update,batchUpdate,execute}
    org.springframework.data.**.{save,saveAll,saveAndFlush,findById,findAll,existsById,delete,deleteById,deleteAll,count}
    com.baomidou.mybatisplus.**.{insert,selectById,selectOne,selectList,selectPage,updateById,deleteById} org.hibernate.**.{save,persist,list,uniqueResult}
    android.database.sqlite.**.{execSQL,rawQuery,query,insert,update,delete} redis.clients.jedis.**.{get,set,del,hget,hset}
  processes: "{,java.lang.}ProcessBuilder.**.start {,java.lang.}Runtime.**.exec"
  writes_files: >
    java.io.{FileOutputStream,FileWriter} java.io.File.{delete,mkdir,mkdirs,createNewFile,createTempFile,renameTo,writeText,writeBytes,appendText,deleteRecursively}
    java.nio.file.Files.{write,writeString,copy,move,delete,deleteIfExists,createFile,createDirectory,createDirectories,createTempFile,createTempDirectory,newBufferedWriter,newOutputStream}
  reads_files: >
    java.io.{FileInputStream,FileReader} java.io.File.{exists,isFile,isDirectory,list,listFiles,readText,readLines,readBytes}
    java.nio.file.Files.{readAllBytes,readAllLines,readString,lines,list,walk,walkFileTree,exists,isDirectory,isRegularFile,size,newBufferedReader,newInputStream}
  opens_files: java.io.RandomAccessFile java.nio.channels.FileChannel.open
  exits: "{,java.lang.}System.exit kotlin.system.exitProcess"
  reads_environment: "{,java.lang.}System.getenv"
  concurrency: >
    {,java.lang.}Thread.start java.util.concurrent.**.{submit,schedule,scheduleAtFixedRate,supplyAsync,runAsync} kotlinx.coroutines.**.{launch,async} kotlin.concurrent.thread
  waits: "{,java.lang.}Thread.sleep kotlinx.coroutines.delay"
  prints: "{,java.lang.}System.{out,err}.{print,println,printf} println print **.printStackTrace"
  logs: "{org.slf4j,org.apache.logging,java.util.logging}.**.{trace,debug,info,warn,warning,error,severe} android.util.Log.{d,i,w,e,v}"
  random: "{,java.lang.}Math.random java.util.UUID.randomUUID {java.util,java.security,kotlin.random}.**.{nextInt,nextLong,nextDouble,nextBytes}"
  clock: "{,java.lang.}System.{currentTimeMillis,nanoTime} java.time.**.now"
pure: >
  {,java.lang.}{String,Integer,Long,Double,Boolean,Character}.* {,java.lang.}Math.{abs,min,max,floor,ceil,round,pow,sqrt}
  java.util.{Objects,Optional}.{equals,hash,isNull,nonNull,of,ofNullable,empty,isPresent,orElse} {,java.util.}{List,Set,Map,HashMap,ArrayList}.{of,get,getOrDefault,keySet,values,entrySet}
  **.{size,length,isEmpty,contains,containsKey,equals,equalsIgnoreCase,hashCode,toString,startsWith,endsWith,toLowerCase,toUpperCase,trim,substring,stream,getClass}
  {,java.lang.}StringBuilder {,java.util.}{ArrayList,LinkedList,HashMap,LinkedHashMap,HashSet} **.requireNonNull java.math.{BigDecimal,BigInteger}.*
  {array,list,map,set,mutableList,mutableMap,mutableSet}Of empty{Array,List,Map,Set} require{,NotNull} check{,NotNull} kotlin.contracts.contract
  **.{isNotEmpty,getOrNull,toTypedArray,toInt,toLong,toFloat,toDouble}
mutators: add addAll addFirst addLast put putAll putIfAbsent computeIfAbsent remove removeAll removeIf clear set push pop poll offer append incrementAndGet decrementAndGet getAndIncrement compareAndSet
