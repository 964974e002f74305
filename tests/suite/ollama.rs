//! Embeddings from a real Ollama. `.ci/ollama` fetches it and a small model, and runs this.

use crate::support::{Project, assert_contains, files_under};
use serde_json::{Map, json};
use sha2::{Digest, Sha256};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        // Asked to end, it ends the process that runs the model too.
        unsafe { libc::kill(self.0.id() as i32, libc::SIGTERM) };
        self.0.wait().unwrap();
    }
}

fn start(home: &Path) -> (Server, String) {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut command = Command::new(std::env::var("OBS_TEST_OLLAMA").expect("OBS_TEST_OLLAMA names the program"));
    command
        .arg("serve")
        .env_clear()
        .env("HOME", home)
        .env("OLLAMA_HOST", address.to_string())
        .env("OLLAMA_NO_CLOUD", "1");
    let server = Server(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let is_up = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        TcpStream::connect(address).is_ok()
    });
    assert!(is_up, "Ollama did not start");
    (server, format!("http://{address}"))
}

fn import_model(url: &str) {
    let agent = ureq::Agent::config_builder().proxy(None).build().new_agent();
    let folder = std::env::var("OBS_TEST_MODEL").expect("OBS_TEST_MODEL names the folder of all-MiniLM-L6-v2");
    let mut files = Map::new();
    for (name, bytes) in files_under(Path::new(&folder)) {
        let digest: String = Sha256::digest(&bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        agent.post(format!("{url}/api/blobs/sha256:{digest}")).send(&bytes[..]).unwrap();
        files.insert(name, format!("sha256:{digest}").into());
    }
    let request = json!({ "model": "minilm", "files": files, "stream": false });
    let mut reply = agent.post(format!("{url}/api/create")).send_json(request).unwrap();
    assert_contains(&reply.body_mut().read_to_string().unwrap(), "success");
}

#[test]
#[ignore = "needs Ollama and a model: run .ci/ollama"]
fn a_real_model_finds_code_that_shares_no_word_with_the_question() {
    let project = Project::new(
        "//- zoo.py\ndef feed_puppies(kennel):\n    kennel.bowls.fill()\n\n\
         def compress_archive(folder):\n    folder.zip()\n\ndef send_invoice(customer):\n    customer.mail()\n",
    );
    let (_server, url) = start(&project.home);
    import_model(&url);
    let search = |more: &[&str]| project.json(&[&["search", "hungry dogs"], more].concat());
    assert_eq!(search(&[])["total"], 0);
    for (provider, url) in [("ollama", url.clone()), ("openai", format!("{url}/v1"))] {
        let found = search(&["--embeddings", provider, "--embed-url", &url, "--embed-model", "minilm", "--reembed"]);
        assert_eq!(
            (&found["mode"], &found["results"][0]["title"]),
            (&"hybrid".into(), &"feed_puppies".into()),
            "{found}"
        );
    }
    let missing = search(&["--embed-url", &url]);
    assert_contains(missing["warnings"][0].as_str().unwrap(), "qwen3-embedding:0.6b");
}
