//! The commonest words of headers in other languages, as the English words that the readers know.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// An English word, and then its equals. Those that English headers have too, as they do `media`, are left out.
const WORDS: &str = "\
time tiempo tempo temps zeit laufzeit время czas waktu süre 时间 耗时 用时 時間 시간
duration duración duracion duração duracao durée duree dauer durata длительность
latency latencia latência latence latenz latenza задержка 延迟 时延 지연
memory memoria memória mémoire memoire speicher память 内存 显存 메모리
throughput débit durchsatz vazão vazao 吞吐量 吞吐率 처리량
accuracy exactitud acurácia acuracia genauigkeit akurasi 准确率 정확도
speedup aceleración aceleracion aceleração accélération ускорение 加速比
mean promedio medio médio média moyen moyenne mittelwert durchschnitt среднее средний средняя 平均值 平均 평균
median mediana médiane mediane медиана 中位数
min mínimo minimo mínima мин минимум минимальное 最小值 最小
max máximo maximo máxima макс максимум максимальное 最大值 最大
deviation desviación desviacion desvio écart ecart deviazione standardabweichung отклонение 标准差 표준편차
standard estándar estandar padrão padrao стандартное
size tamaño tamano tamanho taille größe groesse размер rozmiar ukuran 大小 规模 数据量 크기
threads hilos потоки потоков 线程数 线程
repetition repetición repeticion repetição repeticao répétition wiederholung повтор
algorithm algoritmo algorithme algorithmus алгоритм algorytm algoritma 算法 알고리즘
method método metodo méthode methode метод 方法
model modelo modèle modell модель 模型
operation operación operacion operação operacao opération операция
configuration configuración configuracion configuração configuracao konfiguration конфигурация 配置
environment entorno ambiente environnement umgebung 环境
execution ejecución ejecucion execução execucao exécution выполнения 运行 执行
used utilizada usada utilisée 使用 占用
total 总";

static ENGLISH: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let lines = WORDS.lines().filter_map(|line| line.split_once(' '));
    lines.flat_map(|(english, others)| others.split(' ').map(move |other| (other, english))).collect()
});

/// The `words` of a title that can show its direction. Translated ones can only if no other is left, which may turn the
/// meaning round as `saved` does, and if no rate's unit makes their order matter.
pub fn telling(mut words: Vec<String>, title: &str, is_rate: bool) -> Vec<String> {
    let title = title.to_lowercase();
    // `mAP` is respelt with digits.
    let is_written = |word: &String| title.contains(&**word) || word.contains(char::is_numeric);
    let is_known = |word: &String| {
        word == "de" || word == "d" || WORDS.lines().any(|line| line.split(' ').next() == Some(word))
    };
    if !words.iter().all(is_written) && (is_rate || !words.iter().all(is_known)) {
        words.retain(is_written);
    }
    words
}

/// Adds a word in lower case, in English if it is known. One in a script without spaces may be several.
pub fn push(word: &str, words: &mut Vec<String>) {
    /// Where Chinese, Japanese and Korean begin, and how many bytes their longest known word has.
    const UNSPACED: (char, usize) = ('\u{3000}', 12);
    let known = |start: usize| {
        let mut ends = (start + 1..=word.len().min(start + UNSPACED.1)).rev();
        ends.find_map(|end| Some((start, end, *ENGLISH.get(word.get(start..end)?)?)))
    };
    let (mut rest, mut starts) = (0, word.char_indices().filter(|(_, c)| *c >= UNSPACED.0));
    while let Some((start, end, english)) =
        starts.by_ref().filter(|(at, _)| *at >= rest).find_map(|(at, _)| known(at))
    {
        words.extend([&word[rest..start], english].into_iter().filter(|it| !it.is_empty()).map(String::from));
        rest = end;
    }
    let rest = &word[rest..];
    words.extend((!rest.is_empty()).then(|| ENGLISH.get(rest).copied().unwrap_or(rest).into()));
}
