//! Home-made results whose headers are not in English.

use super::*;

#[test]
fn a_deviation_is_a_spread_in_any_known_language() {
    for header in [
        "algoritmo,tiempo_promedio_ms,desviacion_estandar_ms",
        "Algoritmo,Tempo Médio (ms),Desvio Padrão (ms)",
        "algorithme,temps_moyen_ms,ecart_type_ms",
        "Алгоритм,Среднее время (мс),Стандартное отклонение (мс)",
        "算法,平均耗时(毫秒),标准差(毫秒)",
    ] {
        let report = report_on("a.csv", format!("{header}\na,10.25,0.125\n"), &[]);
        assert_eq!(texts(cases(&report), "metric"), ["time"], "{header}");
        assert_centers(&report, "time", &[("a", 10.25e-3)]);
    }
}

#[test]
fn a_time_is_lower_for_better_in_any_known_language() {
    for header in ["temps_execution", "Laufzeit", "运行时间/s", "Tiempo/ms"] {
        let text = format!("name,{header}\na,0.515\nb,0.025\n");
        assert_eq!(
            alarms(&report_on_pair("a.csv", &text, &text.replace("0.515", "1.545"))),
            [("a", "suspect")]
        );
    }
}

#[test]
fn a_header_that_is_only_half_understood_is_not_taken_for_a_cost() {
    for header in ["Débit mémoire (Go/s)", "内存带宽", "耗时降低(%)", "reduccion_tiempo_pct", "gpu_temps"]
    {
        let report = report_on("a.csv", format!("name,{header}\na,20.25\n"), &[]);
        assert_ne!(cases(&report)[0]["better"], "lower", "{header}");
    }
}

#[test]
fn an_english_word_counts_among_foreign_ones() {
    assert_eq!(cases(&report_on("a.csv", "name,psnr_medio\na,20.25\n", &[]))[0]["better"], "higher");
}

#[test]
fn a_peak_of_memory_is_a_result_in_any_known_language() {
    for header in ["initial_memory_mb,max_memory_mb", "初始内存(MB),最大内存(MB)"] {
        let text = format!("name,{header}\na,100.25,200.25\n");
        assert_eq!(
            alarms(&report_on_pair("a.csv", &text, &text.replace("200.25", "600.75"))),
            [("a", "suspect")]
        );
    }
}

#[test]
fn repetitions_are_samples_in_any_known_language() {
    let report = report_on("a.csv", "algoritmo,repeticion,tiempo_ms\na,1,1.25\na,2,1.25\n", &[]);
    assert_eq!(measured(&report, "a", "time")["n"], 2);
}

#[test]
fn a_print_may_spell_its_unit_in_another_script() {
    for unit in ["мс", "毫秒"] {
        let report = report_on("a.txt", format!("a: 1.25 {unit}\nb: 2.25 {unit}\n"), &[]);
        assert_centers(&report, "time", &[("a", 1.25e-3), ("b", 2.25e-3)]);
    }
}
