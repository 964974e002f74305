//! Embeddings: asks the user's model for the vectors of new passages, and compares all with the question's.

use super::content::Passage;
use super::library::Document;
use crate::base::error::Result;
use crate::base::text::shorten;
use crate::graph::FileRole;
use crate::query::Catalog;
use crate::query::llm::{Embedder, EmbeddingChoice, Strategy};
use crate::store::{SearchStore, StoredModel};
use rustc_hash::{FxHashMap, FxHashSet};
use std::time::{Duration, Instant};

/// From this many passages on, `auto` truncates.
const MANY_PASSAGES: usize = 5000;
const TRUNCATED_WIDTH: usize = 256;
const BATCH: usize = 32;
const MOST_CHARACTERS: usize = 2000;
/// How long a caller who shows no progress is kept waiting for new vectors. The next question goes on from there.
const PATIENCE: Duration = Duration::from_secs(15);
/// Its vector tells one model from another of the same name.
const PROBE: &str = "def total(cart): return the sum of all prices";

/// By default, whatever the user's settings say.
#[derive(Clone, Debug, Default)]
pub struct Embeddings {
    pub choice: EmbeddingChoice,
    /// Replaces the stored vectors.
    pub redo: bool,
    /// Is told how many passages are done of how many. With it, the answer waits for all of them.
    pub on_progress: Option<fn(usize, usize)>,
}

type Similarities = FxHashMap<u64, f32>;

/// By the hash of each passage; `None` if no model is chosen. The inner error is a reason to answer without them.
pub fn similarities(
    catalog: &Catalog,
    question: &str,
    options: &Embeddings,
    documents: &[Document],
) -> Result<std::result::Result<Option<Similarities>, String>> {
    let Some(embedder) = Embedder::chosen(&options.choice)? else { return Ok(Ok(None)) };
    let store = SearchStore::open(catalog.project())?;
    Ok(Comparison { catalog, embedder, store, options }.run(question, documents).map(Some))
}

struct Comparison<'a> {
    catalog: &'a Catalog,
    embedder: Embedder,
    store: SearchStore,
    options: &'a Embeddings,
}

impl Comparison<'_> {
    fn run(&self, question: &str, documents: &[Document]) -> std::result::Result<Similarities, String> {
        let asked = [PROBE.into(), self.embedder.as_query(&shorten(question, MOST_CHARACTERS))];
        let [probe, question]: [Vec<f32>; 2] = self.embedder.embed(&asked)?.try_into().unwrap_or_default();
        let full_width = probe.len();
        self.check_model(StoredModel { name: self.embedder.model().into(), probe })?;
        let documents: Vec<&Document> =
            documents.iter().filter(|it| matches!(it.role, FileRole::Source | FileRole::Test)).collect();
        let mut missing: FxHashSet<u64> = documents.iter().flat_map(|it| passages(it)).map(|it| it.hash).collect();
        let width = match self.embedder.strategy {
            Strategy::Quality => full_width,
            Strategy::Auto if missing.len() < MANY_PASSAGES => full_width,
            Strategy::Auto | Strategy::Performance => full_width.min(TRUNCATED_WIDTH),
        };
        let (question, mut similarities) = (&question[..width], Similarities::default());
        self.store.retain_vectors(|hash, vector| {
            let is_wanted = vector.len() >= width && missing.remove(&hash);
            if is_wanted {
                similarities.insert(hash, cosine(question, vector));
            }
            is_wanted
        });
        let (total, started) = (missing.len(), Instant::now());
        let mut texts = documents.iter().flat_map(|it| self.texts(it, &mut missing)).peekable();
        let mut done = 0;
        while texts.peek().is_some() {
            match self.options.on_progress {
                Some(report) => report(done, total),
                None if started.elapsed() < PATIENCE => {}
                None => return Err(format!("{} passages have no vector yet; each question embeds more", total - done)),
            }
            let (hashes, batch): (Vec<u64>, Vec<String>) = texts.by_ref().take(BATCH).unzip();
            let vectors = self.embedder.embed(&batch)?;
            if vectors.iter().any(|it| it.len() != full_width) {
                return Err(format!("{} gave vectors of different widths", self.embedder.model()));
            }
            let vectors: Vec<(u64, &[f32])> = hashes.into_iter().zip(vectors.iter().map(|it| &it[..width])).collect();
            similarities.extend(vectors.iter().map(|&(hash, vector)| (hash, cosine(question, vector))));
            self.store.save_vectors(&vectors);
            done += vectors.len();
        }
        self.options.on_progress.filter(|_| total > 0).into_iter().for_each(|report| report(total, total));
        Ok(similarities)
    }

    fn check_model(&self, model: StoredModel) -> std::result::Result<(), String> {
        let is_same = |stored: &StoredModel| {
            stored.probe.len() == model.probe.len() && cosine(&stored.probe, &model.probe) > 0.98
        };
        match self.store.model().filter(|_| !self.options.redo) {
            Some(stored) if is_same(&stored) => Ok(()),
            Some(stored) => Err(format!(
                "the stored vectors are from another model ({}, {} wide) than {} ({} wide); `obs search --reembed` replaces them",
                stored.name,
                stored.probe.len(),
                model.name,
                model.probe.len()
            )),
            None => {
                self.store.start_model(&model);
                Ok(())
            }
        }
    }

    /// What is sent for each passage that is `missing`: its place, its context, the imports it uses, and its text.
    fn texts(&self, document: &Document, missing: &mut FxHashSet<u64>) -> Vec<(u64, String)> {
        let wanted: Vec<&Passage> = passages(document).iter().filter(|it| missing.remove(&it.hash)).collect();
        let Some(text) = wanted.first().and_then(|_| document.text(self.catalog)) else {
            return Vec::new();
        };
        let lines: Vec<&str> = text.lines().map(str::trim).collect();
        let imports = document.file.map_or(&[][..], |file| &self.catalog[file].external_imports);
        let text_of = |passage: &Passage| {
            let body = lines.get(passage.line as usize - 1..passage.end_line as usize)?.join("\n");
            let is_used =
                |name: &&str| name.rsplit(['/', '.', ':']).next().is_some_and(|it| body.contains(&format!("{it}.")));
            let used: Vec<&str> = imports.iter().map(|(module, _)| module.as_str()).filter(is_used).collect();
            let head = [&document.path, passage.title.as_str(), &passage.context, &used.join(" ")].join(" ");
            Some((passage.hash, shorten(&format!("{}\n{body}", head.trim_end()), MOST_CHARACTERS)))
        };
        wanted.into_iter().filter_map(text_of).collect()
    }
}

fn passages(document: &Document) -> &[Passage] {
    &document.content.outline.passages
}

/// Over the width of the shorter one.
fn cosine(a: &[f32], b: &[f32]) -> f32 {
    let sums = a.iter().zip(b).fold([0.0f32; 3], |[ab, aa, bb], (a, b)| [ab + a * b, aa + a * a, bb + b * b]);
    Some(sums[0] / (sums[1] * sums[2]).sqrt()).filter(|it| it.is_finite()).unwrap_or(0.0)
}
