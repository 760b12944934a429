"""Commands that stand for others, written as TeX definitions, and facts about the rest."""

# MathJax lacks these or loads them on request, so downloads get them expanded.
NOT_EVERYWHERE = r"""
\let\bm\boldsymbol \let\mathbold\boldsymbol \let\bold\mathbf
\let\mathbbm\mathbb \let\mathds\mathbb \let\mathbbmss\mathbb
\def\R{\mathbb{R}} \def\N{\mathbb{N}} \def\Z{\mathbb{Z}}
\def\argmax{\operatorname*{arg\,max}} \def\argmin{\operatorname*{arg\,min}}
\def\plim{\operatorname*{plim}} \def\ensuremath#1{{#1}} \def\xspace{} \def\protect{}
\def\nicefrac#1#2{{}^{#1}\!/_{#2}} \let\sfrac\nicefrac \def\qedhere{}
\def\textsuperscript#1{{}^{\text{#1}}} \def\textsubscript#1{{}_{\text{#1}}}
\newenvironment{displaymath}{}{} \newenvironment{math}{}{}
"""

# MathJax knows these and math-core does not.
RESPELLINGS = r"""
\def\require#1{} \def\mathtoolsset#1{} \def\nonscript{} \def\allowbreak{} \def\nobreak{}
\def\displaybreak{} \def\hfil{} \def\hfill{} \def\hfilll{} \def\adjustlimits{}
\def\leftroot#1{} \def\uproot#1{} \def\vcenter#1{{#1}} \def\skew#1{} \def\oldstyle{}
\def\strut{\vphantom{\big(}} \newcommand\xmathstrut[2][]{\strut}
\let\pmb\boldsymbol \let\mit\it \let\mathnormal\mathit \let\mathup\mathrm
\def\scr{\cal} \let\mathbfup\mathbf \let\mathbfit\boldsymbol \let\mathsfup\mathsf
\let\symrm\mathrm \let\symup\mathrm \let\symnormal\mathit \let\symit\mathit \let\symbb\mathbb
\let\symbfup\mathbf \let\symbfit\boldsymbol \let\symfrak\mathfrak \let\symscr\mathscr
\let\symsf\mathsf \let\symsfup\mathsf \let\symtt\mathtt \let\symcal\mathcal
\def\mathbfcal#1{\boldsymbol{\mathcal{#1}}} \def\mathbfscr#1{\boldsymbol{\mathscr{#1}}}
\let\Tiny\tiny \def\fbox#1{\boxed{\text{#1}}} \let\framebox\fbox \def\mathmbox#1{{#1}}
\def\dotsc{\ldots} \def\dotso{\ldots} \def\dotsb{\cdots} \def\dotsm{\cdots} \def\dotsi{\cdots}
\def\intop{\int\limits} \let\smallint\int \let\divsymbol\div \let\centerdot\cdot
\let\smallsetminus\setminus \let\thicksim\sim \let\thickapprox\approx \let\varpropto\propto
\let\smallsmile\smile \let\smallfrown\frown \let\shortmid\mid \let\nshortmid\nmid
\let\shortparallel\parallel \let\nshortparallel\nparallel \let\centernot\not
\let\arrowvert\vert \let\Arrowvert\Vert \let\bracevert\vert
\def\centercolon{\mathrel{:}} \def\ordinarycolon{\mathrel{:}}
\def\varliminf{\mathop{\underline{\mathrm{lim}}}} \def\varlimsup{\mathop{\overline{\mathrm{lim}}}}
\def\varinjlim{\mathop{\underrightarrow{\mathrm{lim}}}}
\def\varprojlim{\mathop{\underleftarrow{\mathrm{lim}}}}
\def\ohm{\Omega} \def\micro{\text{µ}} \def\celsius{\text{°C}} \def\perthousand{\text{‰}}
\def\overunderset#1#2#3{\overset{#1}{\underset{#2}{#3}}}
\def\stackbin#1#2{\mathbin{\overset{#1}{#2}}} \def\buildrel#1\over#2{\stackrel{#1}{#2}}
\def\root#1\of#2{\sqrt[#1]{#2}} \def\cancelto#1#2{{\cancel{#2}}^{#1}}
\def\ketbra#1#2{\ket{#1}\bra{#2}} \def\Ketbra#1#2{\Ket{#1}\Bra{#2}}
\let\llap\mathllap \let\rlap\mathrlap \def\clap#1{\mathclap{\text{#1}}} \let\textclap\clap
\def\textllap#1{\mathllap{\text{#1}}} \def\textrlap#1{\mathrlap{\text{#1}}}
\let\crampedllap\mathllap \let\crampedrlap\mathrlap \let\crampedclap\mathclap
\def\moveright{\kern} \newcommand\MoveEqLeft[1][]{\kern2em&\kern-2em}
\def\vdotswithin#1{\mathrel{\vdots}}
\def\splitfrac#1#2{\begin{multlined}\textstyle#1\\\textstyle#2\end{multlined}}
\def\splitdfrac#1#2{\begin{multlined}#1\\#2\end{multlined}}
\def\substack#1{\begin{subarray}{c}#1\end{subarray}} \let\crampedsubstack\substack
\def\matrix#1{\begin{matrix}#1\end{matrix}} \let\array\matrix
\def\pmatrix#1{\begin{pmatrix}#1\end{pmatrix}} \def\cases#1{\begin{cases*}#1\end{cases*}}
\def\eqalign#1{\begin{aligned}#1\end{aligned}}
\def\displaylines#1{\begin{gathered}#1\end{gathered}}
"""

# How many arguments each built-in command takes, where a macro may stand as one.
ARGUMENTS = {
    f"\\{name}": count
    for count, names in {
        1: """sqrt hat widehat tilde widetilde bar overline underline vec dot ddot check breve
            acute grave mathring overbrace underbrace overrightarrow overleftarrow boxed cancel
            mathbf mathrm mathit mathsf mathtt mathbb mathcal mathscr mathfrak boldsymbol
            mathop mathrel mathbin mathord phantom hphantom vphantom text pmod""",
        2: "frac dfrac tfrac cfrac binom dbinom tbinom overset underset stackrel",
    }.items()
    for name in names.split()
}

# In per cent of the normal size.
SIZES = {
    "\\tiny": 50,
    "\\scriptsize": 70,
    "\\footnotesize": 80,
    "\\small": 90,
    "\\normalsize": 100,
    "\\large": 120,
    "\\Large": 144,
    "\\LARGE": 173,
    "\\huge": 207,
    "\\Huge": 249,
}
