//! A language model behind an OpenAI-compatible server.

use super::http::Endpoint;
use super::settings::{Settings, shown_path};
use crate::base::error::Result;
use serde_json::json;

#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
pub struct ChatChoice {
    /// Let your language model word the result, from retrieved text only; its claims are checked
    #[arg(long, help_heading = "Language model")]
    pub with_llm: bool,
    /// The address of an OpenAI-compatible server, such as http://127.0.0.1:11434/v1
    #[arg(long, value_name = "URL", requires = "with_llm", help_heading = "Language model")]
    pub llm_url: Option<String>,
    /// The model's name
    #[arg(long, value_name = "NAME", requires = "with_llm", help_heading = "Language model")]
    pub llm_model: Option<String>,
}

pub struct Chat {
    endpoint: Endpoint,
    pub model: String,
}

impl Chat {
    /// The inner error says that no model is set up.
    pub fn chosen(choice: &ChatChoice) -> Result<std::result::Result<Self, String>> {
        let settings = Settings::read()?.llm.unwrap_or_default();
        let key_variable = settings.api_key_env.filter(|_| choice.llm_url.is_none());
        let Some((url, model)) =
            choice.llm_url.clone().or(settings.url).zip(choice.llm_model.clone().or(settings.model))
        else {
            return Ok(Err(format!(
                "no language model is set up; give `url` and `model` under [llm] in {}",
                shown_path()
            )));
        };
        Ok(Ok(Self { endpoint: Endpoint::new(&url, "/chat/completions", key_variable.as_deref())?, model }))
    }

    pub fn reply(&self, instructions: &str, message: &str) -> std::result::Result<String, String> {
        let messages = json!([{ "role": "system", "content": instructions }, { "role": "user", "content": message }]);
        let reply = self.endpoint.post(&json!({ "model": self.model, "messages": messages, "stream": false }))?;
        reply["choices"][0]["message"]["content"]
            .as_str()
            .map(String::from)
            .ok_or_else(|| self.endpoint.odd("a message"))
    }
}
