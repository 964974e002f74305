//! An embedding model behind Ollama or an OpenAI-compatible server.

use super::http::{Endpoint, Failure};
use super::settings::{Settings, shown_path};
use crate::base::error::{Error, Result};
use crate::base::order::Order;
use crate::base::text::shorten;
use serde::Deserialize;
use serde_json::{Value, json};
use std::cell::Cell;

/// What servers say of an input that their model cannot take.
const TOO_LONG: &[&str] = &["context length", "too long", "too large", "maximum context"];
const LEAST_CHARACTERS: usize = 100;
const OLLAMA_URL: &str = "http://127.0.0.1:11434";
const OLLAMA_MODEL: &str = "qwen3-embedding:0.6b";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Provider {
    Ollama,
    Openai,
    Off,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    #[default]
    Auto,
    Quality,
    Performance,
}

/// What outranks the user's settings.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
pub struct EmbeddingChoice {
    /// Also rank by embeddings from this kind of server, which is sent the project's text
    #[arg(long = "embeddings", value_enum, value_name = "PROVIDER", help_heading = "Embeddings")]
    pub provider: Option<Provider>,
    /// The server's address [default for Ollama: http://127.0.0.1:11434]
    #[arg(long, value_name = "URL", help_heading = "Embeddings")]
    pub embed_url: Option<String>,
    /// The model's name [default for Ollama: qwen3-embedding:0.6b]
    #[arg(long, value_name = "NAME", help_heading = "Embeddings")]
    pub embed_model: Option<String>,
    /// Keep the model's full width, or truncate it; auto truncates from 5,000 passages
    #[arg(long, value_enum, help_heading = "Embeddings")]
    pub strategy: Option<Strategy>,
}

pub struct Embedder {
    endpoint: Endpoint,
    provider: Provider,
    model: String,
    pub strategy: Strategy,
    /// In one request, as far as the server's refusals have shown.
    most_texts: Cell<usize>,
}

impl Embedder {
    /// `None` unless the user opted in.
    pub fn chosen(choice: &EmbeddingChoice) -> Result<Option<Self>> {
        if choice.provider == Some(Provider::Off) {
            return Ok(None);
        }
        let settings = Settings::read()?.embeddings;
        let is_asked = choice.embed_url.is_some() || choice.embed_model.is_some();
        let configured = settings.as_ref().map(|it| it.provider.unwrap_or(Provider::Ollama));
        let provider = match choice.provider.or(configured) {
            None | Some(Provider::Off) if is_asked => Provider::Ollama,
            None | Some(Provider::Off) => return Ok(None),
            Some(provider) => provider,
        };
        // The address and key of one kind of server are not for another.
        let settings =
            settings.filter(|_| [Some(provider), Some(Provider::Off)].contains(&configured)).unwrap_or_default();
        let key_variable = settings.api_key_env.filter(|_| choice.embed_url.is_none());
        let (url, model) = (choice.embed_url.clone().or(settings.url), choice.embed_model.clone().or(settings.model));
        let (url, route, model) = match (provider, url, model) {
            (Provider::Openai, Some(url), Some(model)) => (url, "/embeddings", model),
            (Provider::Openai, ..) => {
                return Err(Error::usage("an OpenAI-compatible server needs an address and a model")
                    .help(format!("give --embed-url and --embed-model, or set them in {}", shown_path())));
            }
            (_, url, model) => (url.unwrap_or(OLLAMA_URL.into()), "/api/embed", model.unwrap_or(OLLAMA_MODEL.into())),
        };
        let strategy = choice.strategy.or(settings.strategy).unwrap_or_default();
        Ok(Some(Self {
            endpoint: Endpoint::new(&url, route, key_variable.as_deref())?,
            provider,
            model,
            strategy,
            most_texts: Cell::new(usize::MAX),
        }))
    }

    pub fn model(&self) -> &str {
        &self.model
    }

    /// Qwen's models are trained with the task stated before a query.
    pub fn as_query(&self, question: &str) -> String {
        let task = "Instruct: Given a question about a codebase, retrieve the code that answers it\nQuery: ";
        format!("{}{question}", if self.model.to_lowercase().contains("qwen") { task } else { "" })
    }

    /// One vector for each text.
    pub fn embed(&self, texts: &[String]) -> std::result::Result<Vec<Vec<f32>>, String> {
        let mut vectors = Vec::new();
        while vectors.len() < texts.len() {
            let rest = &texts[vectors.len()..];
            vectors.extend(self.embed_first(&rest[..rest.len().min(self.most_texts.get())])?);
        }
        Ok(vectors)
    }

    /// The vectors of as many of the first texts as the server takes. A batch that it refuses is halved, and so is
    /// a text that is too long for the model.
    fn embed_first(&self, texts: &[String]) -> std::result::Result<Vec<Vec<f32>>, String> {
        let Failure { cause, is_refusal } = match self.request(texts) {
            Ok(vectors) => return Ok(vectors),
            Err(failure) => failure,
        };
        let is_too_long = TOO_LONG.iter().any(|words| cause.to_lowercase().contains(words));
        match texts {
            [text] if is_too_long && text.chars().count() > LEAST_CHARACTERS => {
                self.embed_first(&[shorten(text, text.chars().count() / 2)])
            }
            [_, _, ..] if is_too_long || is_refusal => {
                // One long text says nothing of how many the server takes.
                if !is_too_long {
                    self.most_texts.set(texts.len() / 2);
                }
                self.embed_first(&texts[..texts.len() / 2])
            }
            _ => Err(cause),
        }
    }

    fn request(&self, texts: &[String]) -> std::result::Result<Vec<Vec<f32>>, Failure> {
        let mut reply = self.endpoint.post(&json!({ "model": self.model, "input": texts }))?;
        let listed = if self.provider == Provider::Openai {
            let mut items: Vec<Value> = take(&mut reply, "data").unwrap_or_default();
            items.order_by(|it| it["index"].as_u64());
            items.iter_mut().map(|it| take(it, "embedding")).collect()
        } else {
            take::<Vec<Vec<f32>>>(&mut reply, "embeddings")
        };
        let is_whole = |all: &Vec<Vec<f32>>| {
            all.len() == texts.len() && all.iter().all(|it| !it.is_empty() && it.len() == all[0].len())
        };
        listed.filter(is_whole).ok_or_else(|| self.endpoint.odd("one vector for each text").into())
    }
}

fn take<T: serde::de::DeserializeOwned>(object: &mut Value, key: &str) -> Option<T> {
    serde_json::from_value(object.get_mut(key)?.take()).ok()
}
