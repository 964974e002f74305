# Ruby. The format is explained in python.yaml.
effects:
  network: >
    Net.HTTP.{get,get_response,post,post_form,start} Net.HTTP.**.request {Faraday,HTTParty,RestClient,HTTP}.{get,post,put,patch,delete}
    {TCPSocket,TCPServer}.{new,open} TCPSocket TCPServer Socket.tcp URI.open Net.SMTP.start
  database: >
    {ActiveRecord,ApplicationRecord}.**.{save,create,update,destroy,find,find_by,find_each,update_all,delete_all,pluck,execute,transaction}
    {PG,SQLite3,Mysql2,Sequel}.**.{connect,exec,exec_params,execute,query} Redis.**.{get,set,del,hget,hset}
  processes: "{,Kernel.}{system,exec,spawn,fork} Process.{spawn,fork} IO.popen Open3.{popen3,popen2,capture2,capture2e,capture3}"
  writes_files: File.{write,binwrite,delete,unlink,rename,chmod,symlink} Dir.{mkdir,rmdir,mktmpdir} FileUtils.{cp,cp_r,mv,rm,rm_f,rm_r,rm_rf,mkdir,mkdir_p,touch,chmod,ln_s}
  reads_files: File.{read,binread,readlines,foreach,exist?,file?,directory?,size,mtime,stat} IO.{read,readlines} Dir.{glob,entries,children,exist?} YAML.load_file
  opens_files: File.open
  exits: "{,Kernel.}{exit,abort}"
  concurrency: Thread Thread.{new,start,fork}
  waits: sleep
  prints: "{,Kernel.}{puts,print,pp,warn}"
  logs: "{Logger,Rails.logger}.**.{debug,info,warn,error,fatal}"
  random: rand SecureRandom.*
  clock: Time.{now,current} Date.today
pure: >
  Integer Integer.* String Array Float block_given? File.{join,basename,dirname,extname}
  **.{to_s,to_i,to_f,to_a,to_h,to_sym,nil?,empty?,is_a?,respond_to?,include?,key?,size,length,first,last,keys,values,map,select,reject,join,split,strip,downcase,upcase,start_with?,end_with?}
mutators: << push append pop shift unshift insert concat clear delete store merge! update reject! select! map! sort! uniq! compact!
environment: ENV
