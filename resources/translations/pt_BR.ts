<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="pt_BR" sourcelanguage="en">
<context>
    <name></name>
    <message>
        <source>no CoNLL-U (*.conllu) or text (*.txt) files in this folder</source>
        <translation>não há arquivos CoNLL-U (*.conllu) nem de texto (*.txt) nesta pasta</translation>
    </message>
    <message>
        <source>not a regular file</source>
        <translation>não é um arquivo comum</translation>
    </message>
    <message>
        <source>no such file or folder</source>
        <translation>arquivo ou pasta inexistente</translation>
    </message>
    <message>
        <source>not UTF-8 text; save it as UTF-8</source>
        <translation>o texto não está em UTF-8; salve-o como UTF-8</translation>
    </message>
    <message>
        <source>is a folder, where a file was expected</source>
        <translation>é uma pasta, e esperava-se um arquivo</translation>
    </message>
    <message>
        <source>is a project or another database, and will not be overwritten</source>
        <translation>é um projeto ou outro banco de dados, e não será sobrescrito</translation>
    </message>
    <message>
        <source>cannot be written: {cause}</source>
        <translation>não foi possível gravar: {cause}</translation>
    </message>
    <message>
        <source>global.columns changes inside a sentence</source>
        <translation>global.columns muda no meio de uma sentença</translation>
    </message>
    <message>
        <source>the sentence has more than the limit of {max_sentence_words:,} words</source>
        <translation>a sentença passa do limite de {max_sentence_words:,} palavras</translation>
    </message>
    <message>
        <source>the sentence, with its comments and blank lines, is over the limit of {max_sentence_lines:,} lines or {max_sentence_bytes:,} bytes</source>
        <translation>a sentença, com seus comentários e linhas em branco, passa do limite de {max_sentence_lines:,} linhas ou {max_sentence_bytes:,} bytes</translation>
    </message>
    <message>
        <source>not UTF-8 text; CoNLL-U files must be saved as UTF-8</source>
        <translation>o texto não está em UTF-8; arquivos CoNLL-U devem ser salvos como UTF-8</translation>
    </message>
    <message>
        <source>a carriage return inside the line; save the file with LF or CRLF line ends</source>
        <translation>há um retorno de carro no meio da linha; salve o arquivo com quebras de linha LF ou CRLF</translation>
    </message>
    <message>
        <source>the line is longer than the limit of {max_line_bytes:,} bytes</source>
        <translation>a linha passa do limite de {max_line_bytes:,} bytes</translation>
    </message>
    <message>
        <source>a NUL byte: this is a binary file or UTF-16, not UTF-8 text</source>
        <translation>há um byte NUL: o arquivo é binário ou UTF-16, e não texto em UTF-8</translation>
    </message>
    <message>
        <source>global.columns must name one {name} column</source>
        <translation>global.columns deve nomear uma única coluna {name}</translation>
    </message>
    <message>
        <source>a Git conflict marker; resolve the conflict first</source>
        <translation>um marcador de conflito do Git; resolva o conflito primeiro</translation>
    </message>
    <message>
        <source>a spreadsheet has put this line in quotes; save the file without quoting</source>
        <translation>uma planilha pôs esta linha entre aspas; salve o arquivo sem aspas</translation>
    </message>
    <message>
        <source>the FORM is empty</source>
        <translation>a coluna FORM está vazia</translation>
    </message>
    <message>
        <source>{identifier!r} is not an ID such as 1, 2-3 or 4.1</source>
        <translation>{identifier!r} não é um ID como 1, 2-3 ou 4.1</translation>
    </message>
    <message>
        <source>is the blank line before this sentence missing?</source>
        <translation>falta a linha em branco antes desta sentença?</translation>
    </message>
    <message>
        <source>word ID {parsed} where {expected} was expected</source>
        <translation>ID de palavra {parsed} onde se esperava {expected}</translation>
    </message>
    <message>
        <source>{count} tab-separated columns where {expected} were expected</source>
        <translation>{count} colunas separadas por tabulação onde se esperavam {expected}</translation>
    </message>
    <message>
        <source>the columns are separated by spaces; CoNLL-U needs tabs</source>
        <translation>as colunas estão separadas por espaços; o CoNLL-U exige tabulações</translation>
    </message>
    <message>
        <source>not CoNLL-U: expected a # comment or {expected} tab-separated columns</source>
        <translation>não é CoNLL-U: esperava-se um comentário com # ou {expected} colunas separadas por tabulação</translation>
    </message>
    <message>
        <source>UD does not list {lemma} as an auxiliary</source>
        <translation>a UD não lista {lemma} como auxiliar</translation>
    </message>
    <message>
        <source>UD allows only X under goeswith</source>
        <translation>a UD só admite X em goeswith</translation>
    </message>
    <message>
        <source>UD forbids an obl below a {tag} that is {relation}</source>
        <translation>a UD proíbe um obl abaixo de um {tag} que é {relation}</translation>
    </message>
    <message>
        <source>UD forbids PROPN in a fixed expression</source>
        <translation>a UD proíbe PROPN em uma expressão fixa</translation>
    </message>
    <message>
        <source>UD forbids {tag} under {relation}</source>
        <translation>a UD proíbe {tag} em {relation}</translation>
    </message>
    <message>
        <source>adjective</source>
        <translation>adjetivo</translation>
    </message>
    <message>
        <source>adposition</source>
        <translation>adposição</translation>
    </message>
    <message>
        <source>adverb</source>
        <translation>advérbio</translation>
    </message>
    <message>
        <source>auxiliary</source>
        <translation>auxiliar</translation>
    </message>
    <message>
        <source>coordinating conjunction</source>
        <translation>conjunção coordenativa</translation>
    </message>
    <message>
        <source>determiner</source>
        <translation>determinante</translation>
    </message>
    <message>
        <source>interjection</source>
        <translation>interjeição</translation>
    </message>
    <message>
        <source>noun</source>
        <translation>substantivo</translation>
    </message>
    <message>
        <source>numeral</source>
        <translation>numeral</translation>
    </message>
    <message>
        <source>particle</source>
        <translation>partícula</translation>
    </message>
    <message>
        <source>pronoun</source>
        <translation>pronome</translation>
    </message>
    <message>
        <source>proper noun</source>
        <translation>nome próprio</translation>
    </message>
    <message>
        <source>punctuation</source>
        <translation>pontuação</translation>
    </message>
    <message>
        <source>subordinating conjunction</source>
        <translation>conjunção subordinativa</translation>
    </message>
    <message>
        <source>symbol</source>
        <translation>símbolo</translation>
    </message>
    <message>
        <source>verb</source>
        <translation>verbo</translation>
    </message>
    <message>
        <source>other</source>
        <translation>outro</translation>
    </message>
    <message>
        <source>the disk is full</source>
        <translation>o disco está cheio</translation>
    </message>
    <message>
        <source>the disk is read-only</source>
        <translation>o disco é somente leitura</translation>
    </message>
    <message>
        <source>it is protected, or open in another program</source>
        <translation>está protegido, ou aberto em outro programa</translation>
    </message>
    <message>
        <source>no such project</source>
        <translation>projeto inexistente</translation>
    </message>
    <message>
        <source>the project is damaged</source>
        <translation>o projeto está danificado</translation>
    </message>
    <message>
        <source>not a Veredito project, or a damaged one</source>
        <translation>não é um projeto do Veredito, ou está danificado</translation>
    </message>
    <message>
        <source>this project needs a newer version of Veredito</source>
        <translation>este projeto exige uma versão mais nova do Veredito</translation>
    </message>
    <message>
        <source>the disk is full, so the last change was not saved</source>
        <translation>o disco está cheio, e a última alteração não foi salva</translation>
    </message>
    <message>
        <source>the project is read-only, so the last change was not saved</source>
        <translation>o projeto é somente leitura, e a última alteração não foi salva</translation>
    </message>
    <message>
        <source>the project was moved, renamed or deleted while it was open, so the last change was not saved. Open it again where it is now</source>
        <translation>o projeto foi movido, renomeado ou excluído enquanto estava aberto, e a última alteração não foi salva. Abra-o de novo onde ele está agora</translation>
    </message>
    <message>
        <source>the project is locked by another program; try again</source>
        <translation>outro programa está usando o projeto; tente de novo</translation>
    </message>
    <message>
        <source>the project cannot be opened, or its folder written to</source>
        <translation>não foi possível abrir o projeto ou gravar em sua pasta</translation>
    </message>
    <message>
        <source>the disk failed or is full, so the last change was not saved</source>
        <translation>o disco falhou ou está cheio, e a última alteração não foi salva</translation>
    </message>
    <message>
        <source>is a project, not a packet</source>
        <translation>é um projeto, e não um lote</translation>
    </message>
    <message>
        <source>{name} may be a conflicted copy of this project. Merge it to keep its decisions, and then delete it.</source>
        <translation>{name} pode ser uma cópia conflitante deste projeto. Incorpore-a para manter as decisões dela e depois exclua-a.</translation>
    </message>
    <message>
        <source>{path} was edited after it was exported, and is now a document of its own, with {decisions} carried over.</source>
        <translation>{path} foi editado depois de exportado e agora é um documento à parte; transferência: {decisions}.</translation>
    </message>
    <message>
        <source>this packet was handed out from another project</source>
        <translation>este lote foi distribuído por outro projeto</translation>
    </message>
    <message>
        <source>the packet is damaged: one of its decisions is invalid</source>
        <translation>o lote está danificado: uma de suas decisões é inválida</translation>
    </message>
    <message>
        <source>confirm</source>
        <translation>confirmou</translation>
    </message>
    <message>
        <source>correct</source>
        <translation>corrigiu</translation>
    </message>
    <message>
        <source>rule</source>
        <translation>adjudicou</translation>
    </message>
    <message>
        <source>derive</source>
        <translation>derivou</translation>
    </message>
    <message>
        <source>skip</source>
        <translation>pulou</translation>
    </message>
    <message>
        <source>flag</source>
        <translation>sinalizou</translation>
    </message>
    <message>
        <source>retag</source>
        <translation>reetiquetou</translation>
    </message>
    <message>
        <source>edit</source>
        <translation>editou</translation>
    </message>
    <message>
        <source>clear</source>
        <translation>apagou</translation>
    </message>
    <message>
        <source>revise</source>
        <translation>reescreveu</translation>
    </message>
    <message>
        <source>reinstate</source>
        <translation>restabeleceu</translation>
    </message>
    <message>
        <source>accept</source>
        <translation>aceitou</translation>
    </message>
    <message>
        <source>undo</source>
        <translation>desfez</translation>
    </message>
    <message>
        <source>redo</source>
        <translation>refez</translation>
    </message>
    <message>
        <source>unseen</source>
        <translation>não vista</translation>
    </message>
    <message>
        <source>confirmed</source>
        <translation>confirmada</translation>
    </message>
    <message>
        <source>corrected</source>
        <translation>corrigida</translation>
    </message>
    <message>
        <source>conflict</source>
        <translation>em conflito</translation>
    </message>
    <message>
        <source>skipped</source>
        <translation>pulada</translation>
    </message>
    <message>
        <source>flagged</source>
        <translation>sinalizada</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>&amp;Arquivo</translation>
    </message>
    <message>
        <source>&amp;Open files…</source>
        <translation>&amp;Abrir arquivos…</translation>
    </message>
    <message>
        <source>Open &amp;folder…</source>
        <translation>Abrir &amp;pasta…</translation>
    </message>
    <message>
        <source>Open the &amp;sample</source>
        <translation>Abrir o e&amp;xemplo</translation>
    </message>
    <message>
        <source>&amp;Export reviewed CoNLL-U…</source>
        <translation>&amp;Exportar o CoNLL-U revisado…</translation>
    </message>
    <message>
        <source>Export the &amp;log as CSV…</source>
        <translation>Exportar o &amp;histórico em CSV…</translation>
    </message>
    <message>
        <source>Split the &amp;text again…</source>
        <translation>Segmentar o &amp;texto de novo…</translation>
    </message>
    <message>
        <source>Re&amp;ference files…</source>
        <translation>Arquivos de re&amp;ferência…</translation>
    </message>
    <message>
        <source>&amp;Add Porttinari as a reference…</source>
        <translation>A&amp;dicionar o Porttinari como referência…</translation>
    </message>
    <message>
        <source>Show the &amp;project&apos;s folder</source>
        <translation>&amp;Mostrar a pasta do projeto</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>Fe&amp;char</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>&amp;Sair</translation>
    </message>
    <message>
        <source>&amp;Review</source>
        <translation>&amp;Revisão</translation>
    </message>
    <message>
        <source>Choose candidate {n}</source>
        <translation>Escolher a candidata {n}</translation>
    </message>
    <message>
        <source>&amp;Confirm</source>
        <translation>&amp;Confirmar</translation>
    </message>
    <message>
        <source>Confirm the rest of the s&amp;entence</source>
        <translation>Confirmar o resto da s&amp;entença</translation>
    </message>
    <message>
        <source>&amp;Skip</source>
        <translation>&amp;Pular</translation>
    </message>
    <message>
        <source>&amp;Flag with a note…</source>
        <translation>&amp;Sinalizar com uma nota…</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>&amp;Desfazer</translation>
    </message>
    <message>
        <source>&amp;Redo</source>
        <translation>&amp;Refazer</translation>
    </message>
    <message>
        <source>&amp;Bulk edit the search&apos;s hits…</source>
        <translation>Editar as ocorrências em &amp;massa…</translation>
    </message>
    <message>
        <source>Reta&amp;g unreviewed words…</source>
        <translation>Reeti&amp;quetar as palavras não revisadas…</translation>
    </message>
    <message>
        <source>Con&amp;ventions…</source>
        <translation>Con&amp;venções…</translation>
    </message>
    <message>
        <source>&amp;Outside edits…</source>
        <translation>Edições e&amp;xternas…</translation>
    </message>
    <message>
        <source>&amp;Ignore this word&apos;s advice</source>
        <translation>&amp;Ignorar as sugestões sobre esta palavra</translation>
    </message>
    <message>
        <source>Vali&amp;dation rules…</source>
        <translation>Re&amp;gras de validação…</translation>
    </message>
    <message>
        <source>S&amp;pot check…</source>
        <translation>Verificação por &amp;amostragem…</translation>
    </message>
    <message>
        <source>Update &amp;lemma and features with the tag</source>
        <translation>Atualizar &amp;lema e traços com a etiqueta</translation>
    </message>
    <message>
        <source>Ambiguous &amp;words…</source>
        <translation>Palavras am&amp;bíguas…</translation>
    </message>
    <message>
        <source>Reviewer&apos;s &amp;name…</source>
        <translation>&amp;Nome de quem revisa…</translation>
    </message>
    <message>
        <source>E&amp;dit</source>
        <translation>E&amp;ditar</translation>
    </message>
    <message>
        <source>This layer&apos;s &amp;value…</source>
        <translation>&amp;Valor nesta camada…</translation>
    </message>
    <message>
        <source>&amp;Tag…</source>
        <translation>&amp;Etiqueta…</translation>
    </message>
    <message>
        <source>Le&amp;mma…</source>
        <translation>&amp;Lema…</translation>
    </message>
    <message>
        <source>Feat&amp;ures…</source>
        <translation>&amp;Traços…</translation>
    </message>
    <message>
        <source>&amp;Head and relation…</source>
        <translation>&amp;Núcleo e relação…</translation>
    </message>
    <message>
        <source>&amp;XPOS, MISC and comments…</source>
        <translation>&amp;XPOS, MISC e comentários…</translation>
    </message>
    <message>
        <source>Respell or split the &amp;word…</source>
        <translation>Reescrever ou dividir a &amp;palavra…</translation>
    </message>
    <message>
        <source>Merge with the &amp;next word…</source>
        <translation>&amp;Unir à palavra seguinte…</translation>
    </message>
    <message>
        <source>&amp;Break the sentence before this word</source>
        <translation>&amp;Dividir a sentença antes desta palavra</translation>
    </message>
    <message>
        <source>&amp;Join the next sentence</source>
        <translation>&amp;Juntar a sentença seguinte</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>&amp;Ir</translation>
    </message>
    <message>
        <source>All layers</source>
        <translation>Todas as camadas</translation>
    </message>
    <message>
        <source>&amp;Next in the list</source>
        <translation>&amp;Próxima da lista</translation>
    </message>
    <message>
        <source>&amp;Previous in the list</source>
        <translation>&amp;Anterior da lista</translation>
    </message>
    <message>
        <source>Next &amp;word</source>
        <translation>Próxima pa&amp;lavra</translation>
    </message>
    <message>
        <source>Previous wo&amp;rd</source>
        <translation>Palav&amp;ra anterior</translation>
    </message>
    <message>
        <source>Next &amp;sentence</source>
        <translation>Próxima &amp;sentença</translation>
    </message>
    <message>
        <source>Previous sen&amp;tence</source>
        <translation>Sen&amp;tença anterior</translation>
    </message>
    <message>
        <source>Back to the &amp;queue</source>
        <translation>&amp;Voltar à fila</translation>
    </message>
    <message>
        <source>&amp;Filter the queue</source>
        <translation>&amp;Filtrar a fila</translation>
    </message>
    <message>
        <source>&amp;Ambiguous words only, or all</source>
        <translation>Só as palavras &amp;ambíguas, ou todas</translation>
    </message>
    <message>
        <source>S&amp;earch</source>
        <translation>&amp;Buscar</translation>
    </message>
    <message>
        <source>&amp;Concordance of this word</source>
        <translation>Esta palavra no &amp;concordanciador</translation>
    </message>
    <message>
        <source>Pro&amp;blems</source>
        <translation>Proble&amp;mas</translation>
    </message>
    <message>
        <source>&amp;Inconsistencies</source>
        <translation>&amp;Inconsistências</translation>
    </message>
    <message>
        <source>&amp;Log</source>
        <translation>&amp;Histórico</translation>
    </message>
    <message>
        <source>&amp;Engines</source>
        <translation>&amp;Etiquetadores</translation>
    </message>
    <message>
        <source>&amp;Pre-annotate</source>
        <translation>&amp;Pré-anotar</translation>
    </message>
    <message>
        <source>&amp;Batch pre-annotate files…</source>
        <translation>Pré-anotar vários a&amp;rquivos…</translation>
    </message>
    <message>
        <source>Batch pre-annotate a &amp;folder…</source>
        <translation>Pré-anotar &amp;uma pasta…</translation>
    </message>
    <message>
        <source>&amp;Audit the existing tags…</source>
        <translation>&amp;Auditar as etiquetas existentes…</translation>
    </message>
    <message>
        <source>&amp;Learn from my decisions</source>
        <translation>Aprender com minhas &amp;decisões</translation>
    </message>
    <message>
        <source>Engines and &amp;vote…</source>
        <translation>Etiquetadores e &amp;votação…</translation>
    </message>
    <message>
        <source>&amp;Choose pack…</source>
        <translation>&amp;Escolher pacote…</translation>
    </message>
    <message>
        <source>Use the built-&amp;in pack</source>
        <translation>Usar o pacote &amp;incluído</translation>
    </message>
    <message>
        <source>&amp;Train a pack…</source>
        <translation>&amp;Treinar um pacote…</translation>
    </message>
    <message>
        <source>&amp;Set up BERTimbau…</source>
        <translation>Configurar o &amp;BERTimbau…</translation>
    </message>
    <message>
        <source>&amp;Evaluate on gold files…</source>
        <translation>Avaliar com padrão-&amp;ouro…</translation>
    </message>
    <message>
        <source>&amp;Team</source>
        <translation>E&amp;quipe</translation>
    </message>
    <message>
        <source>&amp;Hand out work…</source>
        <translation>&amp;Distribuir trabalho…</translation>
    </message>
    <message>
        <source>&amp;Merge packets or copies…</source>
        <translation>&amp;Incorporar lotes ou cópias…</translation>
    </message>
    <message>
        <source>&amp;Who has what</source>
        <translation>&amp;Quem está com o quê</translation>
    </message>
    <message>
        <source>A&amp;greement</source>
        <translation>&amp;Concordância entre anotadores</translation>
    </message>
    <message>
        <source>&amp;Adjudicate</source>
        <translation>&amp;Adjudicar</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>E&amp;xibir</translation>
    </message>
    <message>
        <source>&amp;Progress</source>
        <translation>&amp;Progresso</translation>
    </message>
    <message>
        <source>&amp;Larger text</source>
        <translation>Texto &amp;maior</translation>
    </message>
    <message>
        <source>&amp;Smaller text</source>
        <translation>Texto m&amp;enor</translation>
    </message>
    <message>
        <source>&amp;Reset text size</source>
        <translation>Texto no tamanho &amp;normal</translation>
    </message>
    <message>
        <source>La&amp;rger sentence</source>
        <translation>&amp;Sentença maior</translation>
    </message>
    <message>
        <source>S&amp;maller sentence</source>
        <translation>Sen&amp;tença menor</translation>
    </message>
    <message>
        <source>Light or &amp;dark</source>
        <translation>Tema &amp;claro ou escuro</translation>
    </message>
    <message>
        <source>N&amp;otices</source>
        <translation>A&amp;visos</translation>
    </message>
    <message>
        <source>Take the notice&apos;s &amp;action</source>
        <translation>Executar a &amp;ação do aviso</translation>
    </message>
    <message>
        <source>La&amp;nguage…</source>
        <translation>&amp;Idioma…</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>Aj&amp;uda</translation>
    </message>
    <message>
        <source>&amp;Manual</source>
        <translation>&amp;Manual (em inglês)</translation>
    </message>
    <message>
        <source>UD&apos;s &amp;guidelines for this label</source>
        <translation>&amp;Diretrizes da UD para este rótulo</translation>
    </message>
    <message>
        <source>&amp;Shortcuts</source>
        <translation>&amp;Atalhos</translation>
    </message>
    <message>
        <source>&amp;About Veredito</source>
        <translation>&amp;Sobre o Veredito</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>Dispensar</translation>
    </message>
    <message>
        <source>Notices</source>
        <translation>Avisos</translation>
    </message>
    <message>
        <source>{count} notices…</source>
        <translation>{count} avisos…</translation>
    </message>
    <message>
        <source>Bulk edit</source>
        <translation>Edição em massa</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>Aplicar</translation>
    </message>
    <message>
        <source>New tag</source>
        <translation>Nova etiqueta</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>Prévia</translation>
    </message>
    <message>
        <source>The new lemma</source>
        <translation>O novo lema</translation>
    </message>
    <message>
        <source>Number=Plur sets a feature, and Case= removes one</source>
        <translation>Number=Plur define um traço, e Case= remove um</translation>
    </message>
    <message>
        <source>The new relation; heads stay</source>
        <translation>A nova relação; os núcleos não mudam</translation>
    </message>
    <message>
        <source>all hits</source>
        <translation>todas as ocorrências</translation>
    </message>
    <message>
        <source>Layer</source>
        <translation>Camada</translation>
    </message>
    <message>
        <source>New value</source>
        <translation>Novo valor</translation>
    </message>
    <message>
        <source>Give</source>
        <translation>Aplicar a</translation>
    </message>
    <message>
        <source>Click a line, or press Space on it, to leave it out. It is all one undo step.</source>
        <translation>Clique em uma linha, ou tecle Espaço nela, para deixá-la de fora. Tudo se desfaz em um só passo.</translation>
    </message>
    <message>
        <source>already reviewed</source>
        <translation>já revisada</translation>
    </message>
    <message>
        <source>Apply to {words}</source>
        <translation>Aplicar a {words}</translation>
    </message>
    <message>
        <source>Words and tags, such as de [o] que, que/SCONJ or para [VERB]. Or a Grew-match pattern: V -[obj]-&gt; N; N &lt;&lt; V</source>
        <translation>Palavras e etiquetas, como de [o] que, que/SCONJ ou para [VERB]. Ou um padrão do Grew-match: V -[obj]-&gt; N; N &lt;&lt; V</translation>
    </message>
    <message>
        <source>Search, then Enter</source>
        <translation>Digite e tecle Enter</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>Busca</translation>
    </message>
    <message>
        <source>Search by</source>
        <translation>Buscar por</translation>
    </message>
    <message>
        <source>Count by</source>
        <translation>Contar por</translation>
    </message>
    <message>
        <source>Save as a rule…</source>
        <translation>Salvar como regra…</translation>
    </message>
    <message>
        <source>Bulk edit…</source>
        <translation>Editar em massa…</translation>
    </message>
    <message>
        <source>Every match of this pattern will be listed under Problems. Name the rule:</source>
        <translation>Toda ocorrência deste padrão aparecerá em Problemas. Dê um nome à regra:</translation>
    </message>
    <message>
        <source>Save as a rule</source>
        <translation>Salvar como regra</translation>
    </message>
    <message>
        <source>Searching</source>
        <translation>Buscando</translation>
    </message>
    <message>
        <source>Hits</source>
        <translation>Ocorrências</translation>
    </message>
    <message numerus="yes">
        <source>%n hit(s)</source>
        <translation>
            <numerusform>%n ocorrência</numerusform>
            <numerusform>%n ocorrências</numerusform>
        </translation>
    </message>
    <message>
        <source>Save…</source>
        <translation>Salvar…</translation>
    </message>
    <message>
        <source>Copy details and close</source>
        <translation>Copiar os detalhes e fechar</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>Cancelar</translation>
    </message>
    <message>
        <source>Pre-annotating</source>
        <translation>Pré-anotando</translation>
    </message>
    <message>
        <source>A packet is not pre-annotated: it holds what the lead chose to send.</source>
        <translation>Um lote não é pré-anotado: ele traz o que a coordenação decidiu enviar.</translation>
    </message>
    <message>
        <source>Batch pre-annotating</source>
        <translation>Pré-anotando os arquivos</translation>
    </message>
    <message>
        <source>Audit adds to the pack&apos;s vote that of engines trained on these files, each part being judged by the others. It changes no tag, and takes some minutes for every 50,000 words.</source>
        <translation>A auditoria soma ao voto do pacote o de etiquetadores treinados nestes arquivos, em que cada parte é julgada pelas outras. Não altera nenhuma etiqueta e leva alguns minutos a cada 50.000 palavras.</translation>
    </message>
    <message>
        <source>Auditing</source>
        <translation>Auditando</translation>
    </message>
    <message>
        <source>Audit</source>
        <translation>Auditar</translation>
    </message>
    <message>
        <source>Download</source>
        <translation>Baixar</translation>
    </message>
    <message>
        <source>Light engines only</source>
        <translation>Só os leves</translation>
    </message>
    <message>
        <source>Train a pack…</source>
        <translation>Treinar um pacote…</translation>
    </message>
    <message>
        <source>Failed: {error}</source>
        <translation>Falhou: {error}</translation>
    </message>
    <message>
        <source>Ready.</source>
        <translation>Pronto.</translation>
    </message>
    <message>
        <source>Results by file</source>
        <translation>Resultados por arquivo</translation>
    </message>
    <message>
        <source>Files ready for review: {ready:,}. Failed: {failed:,}.</source>
        <translation>Arquivos prontos para revisão: {ready:,}. Com falha: {failed:,}.</translation>
    </message>
    <message>
        <source>Results</source>
        <translation>Resultados</translation>
    </message>
    <message>
        <source>File</source>
        <translation>Arquivo</translation>
    </message>
    <message>
        <source>Lemma</source>
        <translation>Lema</translation>
    </message>
    <message>
        <source>The lemma of {word}:</source>
        <translation>Lema de {word}:</translation>
    </message>
    <message>
        <source>Features of {word}</source>
        <translation>Traços de {word}</translation>
    </message>
    <message>
        <source>Attach “{form}”: type its head&apos;s number (0 for the root), the start of a relation, or both.</source>
        <translation>Para ligar “{form}”, digite o número do núcleo (0 para a raiz), o começo de uma relação, ou ambos.</translation>
    </message>
    <message>
        <source>Head and relation</source>
        <translation>Núcleo e relação</translation>
    </message>
    <message>
        <source>Replace “{words}”. Spaces separate words, and a contraction is written do=de+o.</source>
        <translation>Substituir “{words}”. Espaços separam as palavras, e uma contração se escreve do=de+o.</translation>
    </message>
    <message>
        <source>Words</source>
        <translation>Palavras</translation>
    </message>
    <message>
        <source>Wait until the files have been read or written.</source>
        <translation>Aguarde o fim da leitura ou da gravação dos arquivos.</translation>
    </message>
    <message>
        <source>The sentence has changed meanwhile.</source>
        <translation>A sentença mudou nesse meio-tempo.</translation>
    </message>
    <message>
        <source>The most accurate engines need {names}, which is downloaded once. Without it the light engines vote alone, and make about a third more errors.</source>
        <translation>Os etiquetadores mais precisos dependem de {names}, que é baixado uma só vez. Sem ele, os etiquetadores leves votam sozinhos e erram cerca de um terço a mais.</translation>
    </message>
    <message>
        <source>Queued</source>
        <translation>Na fila</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>Resultado</translation>
    </message>
    <message>
        <source>Choose a pack&apos;s folder</source>
        <translation>Escolha a pasta de um pacote</translation>
    </message>
    <message>
        <source>This project now uses “{pack}”.</source>
        <translation>Este projeto agora usa “{pack}”.</translation>
    </message>
    <message>
        <source>Pre-annotate</source>
        <translation>Pré-anotar</translation>
    </message>
    <message>
        <source>Training a pack</source>
        <translation>Treinando um pacote</translation>
    </message>
    <message>
        <source>The pack in {folder} is ready.</source>
        <translation>O pacote em {folder} está pronto.</translation>
    </message>
    <message>
        <source>Setting up BERTimbau</source>
        <translation>Configurando o BERTimbau</translation>
    </message>
    <message>
        <source>Its vote tags {score}% of its dev words right.</source>
        <translation>Sua votação acerta {score}% das palavras de validação.</translation>
    </message>
    <message>
        <source>Use it in this project</source>
        <translation>Usar neste projeto</translation>
    </message>
    <message>
        <source>Evaluate on gold files</source>
        <translation>Avaliar com padrão-ouro</translation>
    </message>
    <message>
        <source>Evaluating</source>
        <translation>Avaliando</translation>
    </message>
    <message>
        <source>Engines and vote</source>
        <translation>Etiquetadores e votação</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>Salvar</translation>
    </message>
    <message>
        <source>{engine} ({score}% on dev)</source>
        <translation>{engine} ({score}% na validação)</translation>
    </message>
    <message>
        <source>Vote</source>
        <translation>Votação</translation>
    </message>
    <message>
        <source>Fitted: the most accurate</source>
        <translation>Ponderada: a mais precisa</translation>
    </message>
    <message>
        <source>Majority: one engine, one vote</source>
        <translation>Maioria: um voto por etiquetador</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>Dispositivo</translation>
    </message>
    <message>
        <source>None. Naming one sends your words to it</source>
        <translation>Nenhum. Indicar um envia suas palavras a ele</translation>
    </message>
    <message>
        <source>Pack</source>
        <translation>Pacote</translation>
    </message>
    <message>
        <source>Engines</source>
        <translation>Etiquetadores</translation>
    </message>
    <message>
        <source>UDPipe 2 server</source>
        <translation>Servidor UDPipe 2</translation>
    </message>
    <message>
        <source>Its model</source>
        <translation>Modelo do servidor</translation>
    </message>
    <message>
        <source>That of the pack&apos;s language</source>
        <translation>O do idioma do pacote</translation>
    </message>
    <message>
        <source>These apply from the next pre-annotation on.</source>
        <translation>Vale a partir da próxima pré-anotação.</translation>
    </message>
    <message>
        <source>CoNLL-U, text, project or packet</source>
        <translation>CoNLL-U, texto, projeto ou lote</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>Abrir</translation>
    </message>
    <message>
        <source>Open a folder</source>
        <translation>Abrir uma pasta</translation>
    </message>
    <message>
        <source>Not opened: {failure}</source>
        <translation>Não foi aberto: {failure}</translation>
    </message>
    <message>
        <source>Opening</source>
        <translation>Abrindo</translation>
    </message>
    <message>
        <source>Restoring</source>
        <translation>Restaurando</translation>
    </message>
    <message>
        <source>Restore it? Later decisions that can still be read are added, and the damaged file is kept.</source>
        <translation>Restaurar essa cópia? As decisões posteriores que ainda puderem ser lidas serão acrescentadas, e o arquivo danificado será guardado.</translation>
    </message>
    <message>
        <source>None of these files was split from a plain text.</source>
        <translation>Nenhum destes arquivos veio de um texto simples.</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>Restaurar</translation>
    </message>
    <message>
        <source>Not opened here, since they belong to another folder&apos;s project: {names}. To work on them together, open a folder that holds them all.</source>
        <translation>Não foram abertos aqui, pois pertencem ao projeto de outra pasta: {names}. Para trabalhar com todos juntos, abra uma pasta que os contenha.</translation>
    </message>
    <message>
        <source>Open them instead</source>
        <translation>Abri-los no lugar deste</translation>
    </message>
    <message>
        <source>A project that was here before has a backup of {backup}. Restore its decisions? Those made since then are kept.</source>
        <translation>Um projeto que já esteve aqui tem uma cópia de segurança de {backup}. Restaurar as decisões dela? As tomadas desde então são mantidas.</translation>
    </message>
    <message>
        <source>Do not ask again</source>
        <translation>Não perguntar de novo</translation>
    </message>
    <message>
        <source>Carrying decisions over</source>
        <translation>Transferindo decisões</translation>
    </message>
    <message>
        <source>Carry the earlier decisions and votes over?</source>
        <translation>Transferir as decisões e os votos anteriores?</translation>
    </message>
    <message>
        <source>Carry over</source>
        <translation>Transferir</translation>
    </message>
    <message>
        <source>Keep separate</source>
        <translation>Manter separado</translation>
    </message>
    <message>
        <source>Export reviewed CoNLL-U</source>
        <translation>Exportar o CoNLL-U revisado</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>Exportando</translation>
    </message>
    <message>
        <source>{count:,} files in {output}</source>
        <translation>{count:,} arquivos em {output}</translation>
    </message>
    <message>
        <source>{what}, your source</source>
        <translation>{what}, o seu original</translation>
    </message>
    <message>
        <source>Replace {what}?</source>
        <translation>Substituir {what}?</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>Substituir</translation>
    </message>
    <message>
        <source>Export the log</source>
        <translation>Exportar o histórico</translation>
    </message>
    <message>
        <source>Exporting the log</source>
        <translation>Exportando o histórico</translation>
    </message>
    <message>
        <source>Written to {chosen}: {decisions}.</source>
        <translation>Gravado em {chosen}: {decisions}.</translation>
    </message>
    <message numerus="yes">
        <source>%n decision(s)</source>
        <translation>
            <numerusform>%n decisão</numerusform>
            <numerusform>%n decisões</numerusform>
        </translation>
    </message>
    <message>
        <source>Download the Porttinari treebank (about 10 MB, CC BY 4.0) from Universal Dependencies, and show its tags among the precedents?</source>
        <translation>Baixar o treebank Porttinari (cerca de 10 MB, CC BY 4.0) do Universal Dependencies e mostrar as etiquetas dele entre os precedentes?</translation>
    </message>
    <message>
        <source>Exported</source>
        <translation>Exportado</translation>
    </message>
    <message>
        <source>{count:,} files, such as {files}</source>
        <translation>{count:,} arquivos, como {files}</translation>
    </message>
    <message>
        <source>Written: {where}</source>
        <translation>Gravado: {where}</translation>
    </message>
    <message>
        <source>Words that need a tree edit</source>
        <translation>Palavras que pedem ajuste na árvore</translation>
    </message>
    <message>
        <source>Copy with files and lines</source>
        <translation>Copiar com arquivos e linhas</translation>
    </message>
    <message>
        <source>To edit in the tree: {words}</source>
        <translation>A ajustar na árvore: {words}</translation>
    </message>
    <message>
        <source>Finds the same three words with different tags on the middle one.</source>
        <translation>Procura as mesmas três palavras com etiquetas diferentes na do meio.</translation>
    </message>
    <message>
        <source>Tags</source>
        <translation>Etiquetas</translation>
    </message>
    <message>
        <source>Inconsistencies</source>
        <translation>Inconsistências</translation>
    </message>
    <message>
        <source>Find</source>
        <translation>Procurar</translation>
    </message>
    <message>
        <source>{sequences}. Pick one to see its lines.</source>
        <translation>{sequences}. Escolha uma para ver suas linhas.</translation>
    </message>
    <message numerus="yes">
        <source>%n sequence(s)</source>
        <translation>
            <numerusform>%n sequência</numerusform>
            <numerusform>%n sequências</numerusform>
        </translation>
    </message>
    <message>
        <source>The first {max_shown:,} are listed.</source>
        <translation>A lista traz as primeiras {max_shown:,}.</translation>
    </message>
    <message>
        <source>Progress</source>
        <translation>Progresso</translation>
    </message>
    <message>
        <source>“{title}” is running. Wait for it, or cancel it.</source>
        <translation>“{title}” está em andamento. Aguarde ou cancele.</translation>
    </message>
    <message>
        <source>When</source>
        <translation>Quando</translation>
    </message>
    <message>
        <source>Who</source>
        <translation>Quem</translation>
    </message>
    <message>
        <source>Word</source>
        <translation>Palavra</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>Ação</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>Alteração</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>Histórico</translation>
    </message>
    <message>
        <source>1 to 9</source>
        <translation>1 a 9</translation>
    </message>
    <message>
        <source>Choose that candidate</source>
        <translation>Escolher essa candidata</translation>
    </message>
    <message>
        <source>Shortcuts</source>
        <translation>Atalhos</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>Teclas</translation>
    </message>
    <message>
        <source>Nothing yet</source>
        <translation>Nada ainda</translation>
    </message>
    <message>
        <source>Decided</source>
        <translation>Decididas</translation>
    </message>
    <message>
        <source>Reference</source>
        <translation>Referência</translation>
    </message>
    <message>
        <source>The files&apos; own, unreviewed</source>
        <translation>Dos próprios arquivos, sem revisão</translation>
    </message>
    <message>
        <source>Precedents</source>
        <translation>Precedentes</translation>
    </message>
    <message>
        <source>Add Porttinari as a reference…</source>
        <translation>Adicionar o Porttinari como referência…</translation>
    </message>
    <message>
        <source>At most {count:,} uses of each kind are counted.</source>
        <translation>São contadas no máximo {count:,} ocorrências de cada tipo.</translation>
    </message>
    <message>
        <source>No other use of this word has a value from a person, a file or a reference.</source>
        <translation>Nenhuma outra ocorrência desta palavra tem valor dado por uma pessoa, um arquivo ou uma referência.</translation>
    </message>
    <message>
        <source>The start of the file</source>
        <translation>O começo do arquivo</translation>
    </message>
    <message>
        <source>reviewed</source>
        <translation>revisadas</translation>
    </message>
    <message>
        <source>left in the queue</source>
        <translation>ainda na fila</translation>
    </message>
    <message>
        <source>By file, most left first</source>
        <translation>Por arquivo, do que mais falta</translation>
    </message>
    <message>
        <source>By word</source>
        <translation>Por palavra</translation>
    </message>
    <message>
        <source>Corrections</source>
        <translation>Correções</translation>
    </message>
    <message>
        <source>Agreement with the reviewer</source>
        <translation>Concordância com quem revisou</translation>
    </message>
    <message>
        <source>Decisions per hour</source>
        <translation>Decisões por hora</translation>
    </message>
    <message>
        <source>Riskiest first</source>
        <translation>Por risco</translation>
    </message>
    <message>
        <source>In text order</source>
        <translation>Na ordem do texto</translation>
    </message>
    <message>
        <source>By tag pair</source>
        <translation>Por par em disputa</translation>
    </message>
    <message>
        <source>By file</source>
        <translation>Por arquivo</translation>
    </message>
    <message>
        <source>By state</source>
        <translation>Por estado</translation>
    </message>
    <message>
        <source>Any state</source>
        <translation>Qualquer estado</translation>
    </message>
    <message>
        <source>Unseen</source>
        <translation>Não vistas</translation>
    </message>
    <message>
        <source>Confirmed</source>
        <translation>Confirmadas</translation>
    </message>
    <message>
        <source>Corrected</source>
        <translation>Corrigidas</translation>
    </message>
    <message>
        <source>Skipped</source>
        <translation>Puladas</translation>
    </message>
    <message>
        <source>Flagged</source>
        <translation>Sinalizadas</translation>
    </message>
    <message>
        <source>To adjudicate</source>
        <translation>A adjudicar</translation>
    </message>
    <message>
        <source>Words or tags: que se PRON</source>
        <translation>Palavras ou etiquetas: que se PRON</translation>
    </message>
    <message>
        <source>Filter by words or tags</source>
        <translation>Filtrar por palavras ou etiquetas</translation>
    </message>
    <message>
        <source>Order and groups</source>
        <translation>Ordem e grupos</translation>
    </message>
    <message>
        <source>State</source>
        <translation>Estado</translation>
    </message>
    <message>
        <source>Minimum risk</source>
        <translation>Risco mínimo</translation>
    </message>
    <message>
        <source>Risk ≥ {risk:.0%}</source>
        <translation>Risco ≥ {risk:.0%}</translation>
    </message>
    <message>
        <source>Any risk</source>
        <translation>Qualquer risco</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>Arquivos</translation>
    </message>
    <message>
        <source>Narrow the queue to the ambiguous words, which are underlined</source>
        <translation>Restringir a fila às palavras ambíguas, que aparecem sublinhadas</translation>
    </message>
    <message>
        <source>Disagreements only</source>
        <translation>Só divergências</translation>
    </message>
    <message>
        <source>Back to the queue</source>
        <translation>Voltar à fila</translation>
    </message>
    <message>
        <source>Queue</source>
        <translation>Fila</translation>
    </message>
    <message>
        <source>All {count:,} files</source>
        <translation>Todos os {count:,} arquivos</translation>
    </message>
    <message>
        <source>The {count:,} files opened</source>
        <translation>Os {count:,} arquivos abertos</translation>
    </message>
    <message>
        <source>no other tag</source>
        <translation>sem etiqueta rival</translation>
    </message>
    <message>
        <source>Spot check</source>
        <translation>Amostragem</translation>
    </message>
    <message>
        <source>Ambiguous only ({count:,})</source>
        <translation>Só ambíguas ({count:,})</translation>
    </message>
    <message>
        <source>{place:,} of {count:,}</source>
        <translation>{place:,} de {count:,}</translation>
    </message>
    <message>
        <source>Nothing listed</source>
        <translation>Lista vazia</translation>
    </message>
    <message>
        <source>Reference files</source>
        <translation>Arquivos de referência</translation>
    </message>
    <message>
        <source>Their tags show as precedents. They are never queued, changed or exported.</source>
        <translation>Suas etiquetas aparecem como precedentes. Eles nunca entram na fila, nem são alterados ou exportados.</translation>
    </message>
    <message>
        <source>Add gold files…</source>
        <translation>Incluir padrão-ouro…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>Remover</translation>
    </message>
    <message>
        <source>Add reference files</source>
        <translation>Incluir arquivos de referência</translation>
    </message>
    <message>
        <source>Adding references</source>
        <translation>Incluindo referências</translation>
    </message>
    <message>
        <source>Evaluation</source>
        <translation>Avaliação</translation>
    </message>
    <message>
        <source>Accuracy</source>
        <translation>Acurácia</translation>
    </message>
    <message>
        <source>Error rate</source>
        <translation>Taxa de erro</translation>
    </message>
    <message>
        <source>ambiguous words</source>
        <translation>palavras ambíguas</translation>
    </message>
    <message>
        <source>all words</source>
        <translation>todas as palavras</translation>
    </message>
    <message>
        <source>Review effort</source>
        <translation>Esforço de revisão</translation>
    </message>
    <message>
        <source>Accuracy against share reviewed</source>
        <translation>Acurácia conforme a parcela revisada</translation>
    </message>
    <message>
        <source>Calibration</source>
        <translation>Calibração</translation>
    </message>
    <message>
        <source>Errors by band of risk</source>
        <translation>Erros por faixa de risco</translation>
    </message>
    <message>
        <source>expected</source>
        <translation>esperados</translation>
    </message>
    <message>
        <source>made</source>
        <translation>cometidos</translation>
    </message>
    <message>
        <source>Errors</source>
        <translation>Erros</translation>
    </message>
    <message>
        <source>Words with most errors</source>
        <translation>Palavras com mais erros</translation>
    </message>
    <message>
        <source>Shared errors</source>
        <translation>Erros em comum</translation>
    </message>
    <message>
        <source>Confusion</source>
        <translation>Confusão</translation>
    </message>
    <message>
        <source>Other layers</source>
        <translation>Outras camadas</translation>
    </message>
    <message>
        <source>Their review effort</source>
        <translation>Esforço nas outras camadas</translation>
    </message>
    <message>
        <source>Flag</source>
        <translation>Sinalizar</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>Nota</translation>
    </message>
    <message>
        <source>Optional note</source>
        <translation>Uma nota, se quiser</translation>
    </message>
    <message numerus="yes">
        <source>%n word(s)</source>
        <translation>
            <numerusform>%n palavra</numerusform>
            <numerusform>%n palavras</numerusform>
        </translation>
    </message>
    <message>
        <source>Undone: one step on {words}.</source>
        <translation>Desfeito: um passo em {words}.</translation>
    </message>
    <message>
        <source>Redone: one step on {words}.</source>
        <translation>Refeito: um passo em {words}.</translation>
    </message>
    <message>
        <source>The vote differs from the file on {words}. Give them the vote&apos;s tags? Your decisions stay, and one undo brings the old tags back.</source>
        <translation>A votação diverge do arquivo em {words}. Usar nelas as etiquetas da votação? Suas decisões ficam, e basta desfazer uma vez para ter as etiquetas antigas de volta.</translation>
    </message>
    <message>
        <source>Edits made outside Veredito contradict the decisions on {words}. The edits stand for now, and those words are flagged. Either answer can be undone.</source>
        <translation>Edições feitas fora do Veredito contradizem as decisões sobre {words}. Por ora valem as edições, e essas palavras estão sinalizadas. Qualquer das respostas pode ser desfeita.</translation>
    </message>
    <message>
        <source>Put the decisions back</source>
        <translation>Restabelecer as decisões</translation>
    </message>
    <message>
        <source>Keep the edits</source>
        <translation>Manter as edições</translation>
    </message>
    <message>
        <source>No outside edit contradicts a decision.</source>
        <translation>Nenhuma edição externa contradiz uma decisão.</translation>
    </message>
    <message>
        <source>The files differ from the vote in no systematic way.</source>
        <translation>Os arquivos não divergem do voto de modo sistemático.</translation>
    </message>
    <message>
        <source>The files may have their own conventions. {patterns} could settle {words}.</source>
        <translation>Os arquivos podem ter convenções próprias. Com {patterns}, é possível resolver {words}.</translation>
    </message>
    <message numerus="yes">
        <source>%n answer(s)</source>
        <translation>
            <numerusform>%n resposta</numerusform>
            <numerusform>%n respostas</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n queued word(s)</source>
        <translation>
            <numerusform>%n palavra da fila</numerusform>
            <numerusform>%n palavras da fila</numerusform>
        </translation>
    </message>
    <message>
        <source>Conventions…</source>
        <translation>Convenções…</translation>
    </message>
    <message>
        <source>Looking for conventions</source>
        <translation>Procurando convenções</translation>
    </message>
    <message>
        <source>Drawing a sample</source>
        <translation>Sorteando uma amostra</translation>
    </message>
    <message>
        <source>A spot check measures how many errors are left. You judge {size} unreviewed words, drawn at random, without seeing their risks or votes. From the first {count} answers on, the status bar shows the estimate. Nothing is learned from these answers.</source>
        <translation>A amostragem mede quantos erros restam. Você julga {size} palavras não revisadas, sorteadas, sem ver o risco nem os votos. A partir das primeiras {count} respostas, a barra de status mostra a estimativa. Nada é aprendido com essas respostas.</translation>
    </message>
    <message>
        <source>Decisions are logged under this name, and undo affects only those.</source>
        <translation>As decisões são registradas com este nome, e desfazer só afeta essas.</translation>
    </message>
    <message>
        <source>Retag</source>
        <translation>Reetiquetar</translation>
    </message>
    <message>
        <source>No unreviewed word has a tag that the vote differs from.</source>
        <translation>Nenhuma palavra não revisada tem etiqueta a conferir.</translation>
    </message>
    <message>
        <source>Reloading</source>
        <translation>Recarregando</translation>
    </message>
    <message>
        <source>Voting on new words</source>
        <translation>Votando nas palavras novas</translation>
    </message>
    <message>
        <source>Ranking again</source>
        <translation>Reordenando</translation>
    </message>
    <message>
        <source>Learning</source>
        <translation>Aprendendo</translation>
    </message>
    <message>
        <source>Validating</source>
        <translation>Validando</translation>
    </message>
    <message>
        <source>Draw a sample</source>
        <translation>Sortear uma amostra</translation>
    </message>
    <message>
        <source>Continue the last sample</source>
        <translation>Continuar a última amostra</translation>
    </message>
    <message>
        <source>Flag “{form}” for a second look. Its value stays as it is.</source>
        <translation>Sinalizar “{form}” para rever depois. O valor fica como está.</translation>
    </message>
    <message>
        <source>Ambiguous words</source>
        <translation>Palavras ambíguas</translation>
    </message>
    <message>
        <source>The words of this project&apos;s queue, one a line.</source>
        <translation>As palavras da fila deste projeto, uma por linha.</translation>
    </message>
    <message>
        <source>Reviewer</source>
        <translation>Quem revisa</translation>
    </message>
    <message>
        <source>No backup was made. {text}</source>
        <translation>A cópia de segurança não foi feita. {text}</translation>
    </message>
    <message>
        <source>Backing up</source>
        <translation>Fazendo cópia de segurança</translation>
    </message>
    <message>
        <source>Sentence</source>
        <translation>Sentença</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>Problema</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>Problemas</translation>
    </message>
    <message>
        <source>Check all again</source>
        <translation>Verificar tudo de novo</translation>
    </message>
    <message>
        <source>⚠ makes the file invalid UD. ○ is advice: press I to ignore it on a word.</source>
        <translation>⚠ torna o arquivo inválido para a UD. ○ é uma sugestão; a tecla I ignora as da palavra atual.</translation>
    </message>
    <message numerus="yes">
        <source>%n problem(s)</source>
        <translation>
            <numerusform>%n problema</numerusform>
            <numerusform>%n problemas</numerusform>
        </translation>
    </message>
    <message>
        <source>checking…</source>
        <translation>verificando…</translation>
    </message>
    <message>
        <source>No problems: this is valid UD</source>
        <translation>Nenhum problema: a anotação é válida para a UD</translation>
    </message>
    <message>
        <source>There are no words here.</source>
        <translation>Não há palavras aqui.</translation>
    </message>
    <message>
        <source>sentence {number:,}</source>
        <translation>sentença {number:,}</translation>
    </message>
    <message>
        <source>risk {risk}</source>
        <translation>risco {risk}</translation>
    </message>
    <message>
        <source>Unplaced</source>
        <translation>Sem lugar</translation>
    </message>
    <message>
        <source>Concordance</source>
        <translation>Concordanciador</translation>
    </message>
    <message>
        <source>Reviewed words that a new version of their file no longer has</source>
        <translation>Palavras revisadas que a nova versão do arquivo não tem mais</translation>
    </message>
    <message>
        <source>learning…</source>
        <translation>aprendendo…</translation>
    </message>
    <message>
        <source>{count:,} reviewed</source>
        <translation>revisadas: {count:,}</translation>
    </message>
    <message>
        <source>{waiting:,} queued</source>
        <translation>na fila: {waiting:,}</translation>
    </message>
    <message>
        <source>{words} not voted on</source>
        <translation>{words} sem votação</translation>
    </message>
    <message numerus="yes">
        <source>%n engine(s)</source>
        <translation>
            <numerusform>%n etiquetador</numerusform>
            <numerusform>%n etiquetadores</numerusform>
        </translation>
    </message>
    <message>
        <source>Pack: {pack}</source>
        <translation>Pacote: {pack}</translation>
    </message>
    <message>
        <source>Vote: {method}</source>
        <translation>Votação: {method}</translation>
    </message>
    <message>
        <source>saved in {path}</source>
        <translation>salvo em {path}</translation>
    </message>
    <message>
        <source>Click to show its folder.</source>
        <translation>Clique para ver a pasta.</translation>
    </message>
    <message>
        <source>Handing out</source>
        <translation>Distribuindo</translation>
    </message>
    <message>
        <source>Packets to send, in {parent}: {sizes}.</source>
        <translation>Lotes a enviar, em {parent}: {sizes}.</translation>
    </message>
    <message>
        <source>Merged. {names}.</source>
        <translation>Lotes incorporados. {names}.</translation>
    </message>
    <message>
        <source>Adjudicate</source>
        <translation>Adjudicar</translation>
    </message>
    <message>
        <source>Not merged: {refusal}</source>
        <translation>Não foi incorporado: {refusal}</translation>
    </message>
    <message>
        <source>Packets and copies of the project</source>
        <translation>Lotes e cópias do projeto</translation>
    </message>
    <message>
        <source>Merge</source>
        <translation>Incorporar</translation>
    </message>
    <message>
        <source>Merging</source>
        <translation>Incorporando</translation>
    </message>
    <message>
        <source>Agreement</source>
        <translation>Concordância entre anotadores</translation>
    </message>
    <message>
        <source>Packets</source>
        <translation>Lotes</translation>
    </message>
    <message>
        <source>A packet&apos;s progress counts the decisions that have been merged.</source>
        <translation>O andamento de um lote conta as decisões já incorporadas.</translation>
    </message>
    <message>
        <source>Hand out work</source>
        <translation>Distribuir trabalho</translation>
    </message>
    <message>
        <source>Write packets</source>
        <translation>Gravar os lotes</translation>
    </message>
    <message>
        <source>Annotators</source>
        <translation>Anotadores</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>Divisão</translation>
    </message>
    <message>
        <source>people</source>
        <translation>pessoas</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>Pasta</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>Sobreposição</translation>
    </message>
    <message>
        <source>Their names, separated by commas</source>
        <translation>Os nomes, separados por vírgulas</translation>
    </message>
    <message>
        <source>Overlap read by</source>
        <translation>Sobreposição lida por</translation>
    </message>
    <message>
        <source>Blind: no votes, and no other column</source>
        <translation>Às cegas: sem votos e sem as outras colunas</translation>
    </message>
    <message>
        <source>packets</source>
        <translation>lotes</translation>
    </message>
    <message>
        <source>To hand out: {left} left in the queue, with its current filters.</source>
        <translation>A distribuir: {left} ainda na fila, com os filtros atuais.</translation>
    </message>
    <message>
        <source>People</source>
        <translation>Pessoas</translation>
    </message>
    <message>
        <source>Pairs of values</source>
        <translation>Pares de valores</translation>
    </message>
    <message>
        <source>Train a pack</source>
        <translation>Treinar um pacote</translation>
    </message>
    <message>
        <source>Train</source>
        <translation>Treinar</translation>
    </message>
    <message>
        <source>Gold data</source>
        <translation>Padrão-ouro</translation>
    </message>
    <message>
        <source>A tagged CoNLL-U file, or a folder of them</source>
        <translation>Um arquivo CoNLL-U etiquetado, ou uma pasta deles</translation>
    </message>
    <message>
        <source>Dev file</source>
        <translation>Validação</translation>
    </message>
    <message>
        <source>Optional: otherwise some sentences are held out</source>
        <translation>Opcional: sem ele, algumas sentenças são reservadas</translation>
    </message>
    <message>
        <source>Pack folder</source>
        <translation>Pasta do pacote</translation>
    </message>
    <message>
        <source>Optional: otherwise among your packs</source>
        <translation>Opcional: sem ela, fica com os seus pacotes</translation>
    </message>
    <message>
        <source>BERTimbau for Portuguese, else XLM-R; or a name or folder</source>
        <translation>BERTimbau para português, senão XLM-R; ou um nome ou pasta</translation>
    </message>
    <message>
        <source>Encoder</source>
        <translation>Codificador</translation>
    </message>
    <message>
        <source>* Needs the encoder, which is downloaded once: 438 MB for BERTimbau, 1,130 MB for XLM-R. Training runs in the background, and you can keep reviewing.</source>
        <translation>* Depende do codificador, que é baixado uma só vez: 438 MB para o BERTimbau, 1.130 MB para o XLM-R. O treino roda em segundo plano, e você pode continuar revisando.</translation>
    </message>
    <message>
        <source>Set up BERTimbau</source>
        <translation>Configurar o BERTimbau</translation>
    </message>
    <message>
        <source>Download and train</source>
        <translation>Baixar e treinar</translation>
    </message>
    <message>
        <source>Optional: your own gold file, in place of Porttinari</source>
        <translation>Opcional: seu próprio padrão-ouro, no lugar do Porttinari</translation>
    </message>
    <message>
        <source>BERTimbau is a transformer made for Portuguese.</source>
        <translation>O BERTimbau é um transformer feito para o português.</translation>
    </message>
    <message>
        <source>You can keep reviewing meanwhile. If the pack scores well, it becomes the default for new projects. None of your text leaves this machine.</source>
        <translation>Enquanto isso, você pode continuar revisando. Se o pacote se sair bem, vira o padrão para novos projetos. Nenhum texto seu sai desta máquina.</translation>
    </message>
    <message>
        <source>the file</source>
        <translation>o arquivo</translation>
    </message>
    <message>
        <source>all {count} engines</source>
        <translation>os {count} etiquetadores</translation>
    </message>
    <message>
        <source>Candidates</source>
        <translation>Candidatas</translation>
    </message>
    <message>
        <source>tag</source>
        <translation>etiqueta</translation>
    </message>
    <message>
        <source>lemma</source>
        <translation>lema</translation>
    </message>
    <message>
        <source>features</source>
        <translation>traços</translation>
    </message>
    <message>
        <source>relation</source>
        <translation>relação</translation>
    </message>
    <message>
        <source>Lemmas</source>
        <translation>Lemas</translation>
    </message>
    <message>
        <source>Trees</source>
        <translation>Árvores</translation>
    </message>
    <message>
        <source>(outside Veredito)</source>
        <translation>(fora do Veredito)</translation>
    </message>
    <message>
        <source>“{form}” is attached anew</source>
        <translation>“{form}” muda de núcleo</translation>
    </message>
    <message>
        <source>no features</source>
        <translation>sem traços</translation>
    </message>
    <message>
        <source>{relation} of “{form}” ({head})</source>
        <translation>{relation} de “{form}” ({head})</translation>
    </message>
    <message>
        <source>lemma → {lemma}</source>
        <translation>lema → {lemma}</translation>
    </message>
    <message>
        <source>none</source>
        <translation>nenhum</translation>
    </message>
    <message>
        <source>features → {features}</source>
        <translation>traços → {features}</translation>
    </message>
    <message>
        <source>“{form}” is {tag}</source>
        <translation>“{form}” é {tag}</translation>
    </message>
    <message>
        <source>“{form}” has no tag</source>
        <translation>“{form}” não tem etiqueta</translation>
    </message>
    <message>
        <source>an invalid tag</source>
        <translation>etiqueta inválida</translation>
    </message>
    <message>
        <source>{engine} says {tag}.</source>
        <translation>{engine} diz {tag}.</translation>
    </message>
    <message>
        <source>The lemma of “{form}”</source>
        <translation>O lema de “{form}”</translation>
    </message>
    <message>
        <source>The features of “{form}”</source>
        <translation>Os traços de “{form}”</translation>
    </message>
    <message>
        <source>The head and relation of “{form}”</source>
        <translation>O núcleo e a relação de “{form}”</translation>
    </message>
    <message>
        <source>lemma “{lemma}”</source>
        <translation>lema “{lemma}”</translation>
    </message>
    <message>
        <source>The engines have not voted on this word yet.</source>
        <translation>Os etiquetadores ainda não votaram nesta palavra.</translation>
    </message>
    <message>
        <source>A convention that was kept gives it {tag}.</source>
        <translation>Uma convenção mantida dá a ela a etiqueta {tag}.</translation>
    </message>
    <message>
        <source>These probabilities take the word&apos;s other layers into account.</source>
        <translation>Estas probabilidades levam em conta as outras camadas da palavra.</translation>
    </message>
    <message>
        <source>These probabilities include what was learned from your decisions.</source>
        <translation>Estas probabilidades incluem o que foi aprendido com suas decisões.</translation>
    </message>
    <message>
        <source>No vote from {names}.</source>
        <translation>Sem voto de {names}.</translation>
    </message>
    <message>
        <source>Not asked, since the others were sure of this passage: {names}.</source>
        <translation>Sem consulta, pois os outros tinham certeza deste trecho: {names}.</translation>
    </message>
    <message>
        <source>none frequent enough</source>
        <translation>nenhum é frequente o bastante</translation>
    </message>
    <message>
        <source>Affixes ({share:.0%} of the gate): {top}</source>
        <translation>Afixos ({share:.0%} do peso): {top}</translation>
    </message>
    <message>
        <source>A choice made now is a ruling, and outranks the others.</source>
        <translation>Uma escolha feita agora é uma adjudicação, e prevalece sobre as outras.</translation>
    </message>
    <message>
        <source>The system&apos;s language</source>
        <translation>O idioma do sistema</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>Idioma</translation>
    </message>
    <message>
        <source>It applies when Veredito next starts.</source>
        <translation>Vale na próxima vez que o Veredito abrir.</translation>
    </message>
    <message>
        <source>About Veredito</source>
        <translation>Sobre o Veredito</translation>
    </message>
    <message>
        <source>The code is under the MIT licence. The built-in pack is under CC BY-SA 4.0, and derives from Porttinari, DANTEStocks, PortiLexicon-UD and other public texts, which the manual credits.</source>
        <translation>O código está sob a licença MIT. O pacote embutido está sob CC BY-SA 4.0 e deriva do Porttinari, do DANTEStocks, do PortiLexicon-UD e de outros textos públicos, creditados no manual.</translation>
    </message>
    <message>
        <source>Preferences, packs and backups: {preferences}</source>
        <translation>Preferências, pacotes e cópias de segurança: {preferences}</translation>
    </message>
    <message>
        <source>Unexpected errors: {failures}</source>
        <translation>Erros inesperados: {failures}</translation>
    </message>
    <message>
        <source>Open CoNLL-U or text…</source>
        <translation>Abrir CoNLL-U ou texto…</translation>
    </message>
    <message>
        <source>Open a folder…</source>
        <translation>Abrir uma pasta…</translation>
    </message>
    <message>
        <source>Try the Portuguese sample</source>
        <translation>Experimentar o exemplo</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>Recentes</translation>
    </message>
    <message>
        <source>The engines vote. You give the verdict.</source>
        <translation>Os etiquetadores votam. Você dá o veredito.</translation>
    </message>
    <message>
        <source>Open a CoNLL-U corpus or a plain text, or drop it here. Each decision is saved as you make it, and your files are not changed until you export.</source>
        <translation>Abra um corpus em CoNLL-U ou um texto simples, ou arraste-o para cá. Cada decisão é salva na hora, e seus arquivos só mudam quando você exporta.</translation>
    </message>
    <message>
        <source>and {count:,} more</source>
        <translation>e mais {count:,}</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>Procurar…</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>Todos os arquivos</translation>
    </message>
    <message>
        <source>Confirm (Enter)</source>
        <translation>Confirmar (Enter)</translation>
    </message>
    <message>
        <source>Edit (E)</source>
        <translation>Editar (E)</translation>
    </message>
    <message>
        <source>Skip (S)</source>
        <translation>Pular (S)</translation>
    </message>
    <message>
        <source>Flag (F)</source>
        <translation>Sinalizar (F)</translation>
    </message>
    <message>
        <source>Open &amp;recent</source>
        <translation>Abrir &amp;recente</translation>
    </message>
    <message>
        <source>A file has changed on disk, and is being reloaded…</source>
        <translation>Um arquivo mudou no disco e está sendo recarregado…</translation>
    </message>
    <message>
        <source>“{title}” is not finished. Stop it and quit?</source>
        <translation>“{title}” ainda não terminou. Interromper e sair?</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>Sair</translation>
    </message>
    <message>
        <source>Outside edits contradict the decisions on {words}, now flagged.</source>
        <translation>Edições externas contradizem as decisões sobre {words}, agora com sinalização.</translation>
    </message>
    <message>
        <source>Put back or keep…</source>
        <translation>Restabelecer ou manter…</translation>
    </message>
    <message>
        <source>The engines are still voting, and may queue more words.</source>
        <translation>Os etiquetadores ainda estão votando e podem pôr mais palavras na fila.</translation>
    </message>
    <message>
        <source>The estimate is in the status bar.</source>
        <translation>A estimativa está na barra de status.</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>Automático</translation>
    </message>
    <message>
        <source>Each line is a sentence</source>
        <translation>Cada linha é uma sentença</translation>
    </message>
    <message>
        <source>Running text: lines may be wrapped</source>
        <translation>Texto corrido: uma sentença pode ocupar várias linhas</translation>
    </message>
    <message>
        <source>Split text into sentences</source>
        <translation>Segmentar o texto em sentenças</translation>
    </message>
    <message>
        <source>Split and open</source>
        <translation>Segmentar e abrir</translation>
    </message>
    <message>
        <source>Lines</source>
        <translation>Linhas</translation>
    </message>
    <message>
        <source>Your abbreviations</source>
        <translation>Suas abreviaturas</translation>
    </message>
    <message>
        <source>Any that the preview breaks, separated by spaces</source>
        <translation>As que a prévia corta, separadas por espaços</translation>
    </message>
    <message>
        <source>The start of {name}. The choice applies to {files}.</source>
        <translation>O início de {name}. A escolha vale para {files}.</translation>
    </message>
    <message numerus="yes">
        <source>%n file(s)</source>
        <translation>
            <numerusform>%n arquivo</numerusform>
            <numerusform>%n arquivos</numerusform>
        </translation>
    </message>
    <message>
        <source>This packet is {reviewer}&apos;s. Send it back when you are done.</source>
        <translation>Este lote é de {reviewer}. Devolva-o quando terminar.</translation>
    </message>
    <message>
        <source>Choose pack…</source>
        <translation>Escolher pacote…</translation>
    </message>
    <message>
        <source>Let the engines vote on these words, and the doubtful ones will be queued for you.</source>
        <translation>Deixe os etiquetadores votarem nestas palavras, e as duvidosas entrarão na sua fila.</translation>
    </message>
    <message>
        <source>Pre-annotate (Ctrl+R)</source>
        <translation>Pré-anotar (Ctrl+R)</translation>
    </message>
    <message>
        <source>You have reached the end of this list.</source>
        <translation>Você chegou ao fim desta lista.</translation>
    </message>
    <message>
        <source>Send {path} back to be merged.</source>
        <translation>Devolva {path} para ser incorporado.</translation>
    </message>
    <message>
        <source>This list is done, but its filters hide more of the queue: {words}.</source>
        <translation>Esta lista acabou, mas os filtros escondem parte da fila: {words}.</translation>
    </message>
    <message>
        <source>Show them</source>
        <translation>Mostrar</translation>
    </message>
    <message>
        <source>Skipped and flagged words stay in it.</source>
        <translation>As palavras puladas e sinalizadas continuam nela.</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>Exportar…</translation>
    </message>
    <message>
        <source>{words} decided by two or more. Krippendorff&apos;s alpha: {alpha}</source>
        <translation>{words} com decisão de duas ou mais pessoas. Alfa de Krippendorff: {alpha}</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>Comparando</translation>
    </message>
    <message>
        <source>The double annotation is in the layer {layer}.</source>
        <translation>A anotação dupla está na camada {layer}.</translation>
    </message>
    <message>
        <source>{one} and {other}</source>
        <translation>{one} e {other}</translation>
    </message>
    <message>
        <source>words</source>
        <translation>palavras</translation>
    </message>
    <message>
        <source>unanimous (%)</source>
        <translation>unânimes (%)</translation>
    </message>
    <message>
        <source>alpha</source>
        <translation>alfa</translation>
    </message>
    <message>
        <source>By pair of people</source>
        <translation>Por par de pessoas</translation>
    </message>
    <message>
        <source>the same (%)</source>
        <translation>iguais (%)</translation>
    </message>
    <message>
        <source>Cohen&apos;s kappa</source>
        <translation>kappa de Cohen</translation>
    </message>
    <message>
        <source>By pair of values, on the words given only those values</source>
        <translation>Por par de valores, nas palavras que só receberam esses valores</translation>
    </message>
    <message>
        <source>Values that two people gave the same word</source>
        <translation>Valores que duas pessoas deram à mesma palavra</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>Lendo</translation>
    </message>
    <message numerus="yes">
        <source>%n tag(s)</source>
        <translation>
            <numerusform>%n etiqueta</numerusform>
            <numerusform>%n etiquetas</numerusform>
        </translation>
    </message>
    <message>
        <source>The audit doubts {doubted}.</source>
        <translation>A auditoria duvida de {doubted}.</translation>
    </message>
    <message>
        <source>The corpus&apos;s own engines predict its tags better than the pack, and have {share}% of the vote.</source>
        <translation>Os etiquetadores treinados no corpus preveem as etiquetas dele melhor que o pacote e ficam com {share}% do voto.</translation>
    </message>
    <message>
        <source>The pack suits this corpus, so its ranking stands. The tags that only the corpus&apos;s own engines doubt come after it.</source>
        <translation>O pacote serve para este corpus, e a ordem dele se mantém. Depois vêm as etiquetas de que só os etiquetadores treinados no corpus duvidam.</translation>
    </message>
    <message>
        <source>An audit learns from the corpus&apos;s own tags, and needs {min_sentences} fully tagged sentences; there are {distinct}. Pre-annotating ranks existing tags by risk too.</source>
        <translation>A auditoria aprende com as etiquetas do próprio córpus e exige {min_sentences} sentenças totalmente etiquetadas; há {distinct}. A pré-anotação também ordena as etiquetas existentes por risco.</translation>
    </message>
    <message>
        <source>the pack “{pack}” has no frozen encoder</source>
        <translation>o pacote “{pack}” não tem um codificador congelado para emprestar</translation>
    </message>
    <message>
        <source>The audit continues without {names}: {error}.</source>
        <translation>A auditoria segue sem {names}: {error}.</translation>
    </message>
    <message>
        <source>Training on {words}, five times</source>
        <translation>Treinando com {words}, cinco vezes</translation>
    </message>
    <message>
        <source>the disk has too little room for a backup of the project</source>
        <translation>o disco não tem espaço para uma cópia de segurança do projeto</translation>
    </message>
    <message>
        <source>The backup of {backup} is restored: {decisions} that the project lacked.</source>
        <translation>A cópia de segurança de {backup} foi restaurada: {decisions} que o projeto não tinha.</translation>
    </message>
    <message>
        <source>The backup of {backup} is restored.</source>
        <translation>A cópia de segurança ({backup}) foi restaurada.</translation>
    </message>
    <message>
        <source>Recovered from the replaced file: {decisions} more.</source>
        <translation>Do arquivo substituído foi possível recuperar mais {decisions}.</translation>
    </message>
    <message>
        <source>The file that it replaces is kept as {kept}.</source>
        <translation>O arquivo substituído foi guardado como {kept}.</translation>
    </message>
    <message>
        <source>there is no usable backup of this project on this machine</source>
        <translation>não há cópia de segurança íntegra deste projeto nesta máquina</translation>
    </message>
    <message>
        <source>The pack in {folder} is not your default, because {reason}.</source>
        <translation>O pacote em {folder} não virou o seu padrão, porque {reason}.</translation>
    </message>
    <message>
        <source>The pack in {folder} is now the default for new projects.</source>
        <translation>O pacote em {folder} agora é o padrão para novos projetos.</translation>
    </message>
    <message>
        <source>{encoder} on {treebank}</source>
        <translation>{encoder} com {treebank}</translation>
    </message>
    <message>
        <source>Downloading {name}</source>
        <translation>Baixando {name}</translation>
    </message>
    <message>
        <source>{address}/{name} could not be downloaded ({error})</source>
        <translation>não foi possível baixar {address}/{name} ({error})</translation>
    </message>
    <message>
        <source>{address}/{name} arrived damaged: its checksum is not the pinned one</source>
        <translation>{address}/{name} chegou danificado: a soma de verificação não é a esperada</translation>
    </message>
    <message>
        <source>This downloads BERTimbau ({size}) and the Porttinari treebank (about 10 MB), and trains a pack of all layers. It takes up to an hour on a two-core laptop, and less with a GPU.</source>
        <translation>Isto baixa o BERTimbau ({size}) e o treebank Porttinari (cerca de 10 MB) e treina um pacote de todas as camadas. Leva até uma hora em um notebook de dois núcleos, e menos com GPU.</translation>
    </message>
    <message>
        <source>its treebank is not Portuguese</source>
        <translation>seu treebank não é de português</translation>
    </message>
    <message>
        <source>it tags {ours:.1%} of its dev set right, where the built-in pack reaches {theirs:.1%} on its own</source>
        <translation>ele acerta {ours:.1%} da sua validação, enquanto o pacote incluído chega a {theirs:.1%} na dele</translation>
    </message>
    <message>
        <source>its transformer scores below its Markov chain, so the encoder is at fault</source>
        <translation>seu transformer se sai pior que sua cadeia de Markov, o que indica defeito no codificador</translation>
    </message>
    <message>
        <source>By form or pattern</source>
        <translation>Por forma ou padrão</translation>
    </message>
    <message>
        <source>By tag</source>
        <translation>Por etiqueta</translation>
    </message>
    <message>
        <source>By lemma</source>
        <translation>Por lema</translation>
    </message>
    <message>
        <source>By regular expression</source>
        <translation>Por expressão regular</translation>
    </message>
    <message>
        <source>Tag</source>
        <translation>Etiqueta</translation>
    </message>
    <message>
        <source>Form</source>
        <translation>Forma</translation>
    </message>
    <message>
        <source>Relation</source>
        <translation>Relação</translation>
    </message>
    <message>
        <source>A bracket lacks its pair, and no word is spelled so.</source>
        <translation>Um colchete está sem par, e nenhuma palavra se escreve assim.</translation>
    </message>
    <message>
        <source>No word is spelled so. As a regular expression, write: {pattern}</source>
        <translation>Nenhuma palavra se escreve assim. Como expressão regular, escreva: {pattern}</translation>
    </message>
    <message>
        <source>A search takes up to {max_words} words.</source>
        <translation>Uma busca aceita até {max_words} palavras.</translation>
    </message>
    <message>
        <source>Not a regular expression: {error}</source>
        <translation>Não é uma expressão regular: {error}</translation>
    </message>
    <message>
        <source>No word here has the feature “{name}”.</source>
        <translation>Nenhuma palavra aqui tem o traço “{name}”.</translation>
    </message>
    <message>
        <source>“{name}” is not a tag.</source>
        <translation>“{name}” não é uma etiqueta.</translation>
    </message>
    <message>
        <source>“{name}” is not a relation.</source>
        <translation>“{name}” não é uma relação.</translation>
    </message>
    <message>
        <source>The pattern has too many matches. Link its nodes, or narrow them.</source>
        <translation>O padrão tem ocorrências demais. Ligue os nós entre si, ou restrinja-os.</translation>
    </message>
    <message>
        <source>That regular expression takes too long, and was stopped.</source>
        <translation>Essa expressão regular demora demais, e foi interrompida.</translation>
    </message>
    <message>
        <source>Looking for inconsistencies</source>
        <translation>Procurando inconsistências</translation>
    </message>
    <message>
        <source>Starting the engines</source>
        <translation>Iniciando os etiquetadores</translation>
    </message>
    <message>
        <source>has no tags to score against</source>
        <translation>não tem etiquetas com que comparar</translation>
    </message>
    <message>
        <source>Tagging</source>
        <translation>Etiquetando</translation>
    </message>
    <message>
        <source>An engine stopped part of the way through, so there are no scores.</source>
        <translation>Um etiquetador parou no meio do caminho, por isso não há resultados.</translation>
    </message>
    <message>
        <source>This file overlaps the pack&apos;s training data: {count:,} of its {total:,} sentences trained the engines, so these scores are too high.</source>
        <translation>Este arquivo repete dados de treino do pacote: {count:,} de suas {total:,} sentenças treinaram os etiquetadores, o que infla estes resultados.</translation>
    </message>
    <message>
        <source>This file overlaps the pack&apos;s dev data: {count:,} of its {total:,} sentences fitted the vote, so these scores are too high.</source>
        <translation>Este arquivo repete dados de validação do pacote: {count:,} de suas {total:,} sentenças ajustaram a votação, o que infla estes resultados.</translation>
    </message>
    <message>
        <source>{confirmed:,} confirmed</source>
        <translation>Confirmadas: {confirmed:,}</translation>
    </message>
    <message>
        <source>{corrected:,} corrected</source>
        <translation>Corrigidas: {corrected:,}</translation>
    </message>
    <message>
        <source>{machine:,} machine-tagged</source>
        <translation>Etiquetadas pela máquina: {machine:,}</translation>
    </message>
    <message>
        <source>{file:,} kept the tag they came with</source>
        <translation>Com a etiqueta original: {file:,}</translation>
    </message>
    <message>
        <source>{untagged:,} still without a tag: pre-annotate to fill them</source>
        <translation>Ainda sem etiqueta: {untagged:,}. Pré-anote para preenchê-las</translation>
    </message>
    <message>
        <source>{conflicts}, written as before review</source>
        <translation>{conflicts}, com os valores de antes da revisão</translation>
    </message>
    <message>
        <source>{columns}: {confirmed:,} confirmed, {corrected:,} corrected, {queued:,} still queued</source>
        <translation>{columns}: {confirmed:,} confirmações, {corrected:,} correções, {queued:,} ainda na fila</translation>
    </message>
    <message>
        <source>it or its source changed during the export; export again</source>
        <translation>ele ou o original mudou durante a exportação; exporte de novo</translation>
    </message>
    <message>
        <source>the project has no documents</source>
        <translation>o projeto não tem documentos</translation>
    </message>
    <message>
        <source>is a file, but several documents need a folder</source>
        <translation>é um arquivo, mas vários documentos pedem uma pasta</translation>
    </message>
    <message>
        <source>is the project itself</source>
        <translation>é o próprio projeto</translation>
    </message>
    <message>
        <source>has changed since it was imported. Check the new version, then export again</source>
        <translation>mudou desde a importação. Confira a nova versão e exporte de novo</translation>
    </message>
    <message>
        <source>is the source of another document of this project</source>
        <translation>é o original de outro documento deste projeto</translation>
    </message>
    <message>
        <source>{queued:,} still queued</source>
        <translation>{queued:,} ainda na fila</translation>
    </message>
    <message numerus="yes">
        <source>%n open conflict(s)</source>
        <translation>
            <numerusform>%n conflito em aberto</numerusform>
            <numerusform>%n conflitos em aberto</numerusform>
        </translation>
    </message>
    <message>
        <source>{words} written as edited outside, against earlier decisions</source>
        <translation>{words} com o valor da edição externa, contra decisões anteriores</translation>
    </message>
    <message>
        <source>was edited after it was exported. Open it to keep those edits, or pick a new name</source>
        <translation>foi editado depois de exportado. Abra-o para manter essas edições, ou escolha outro nome</translation>
    </message>
    <message>
        <source>{cause}. Nothing was written.</source>
        <translation>{cause}. Nada foi gravado.</translation>
    </message>
    <message>
        <source>There is not enough memory. Close other programs, or try fewer files or engines.</source>
        <translation>Não há memória suficiente. Feche outros programas, ou tente com menos arquivos ou etiquetadores.</translation>
    </message>
    <message>
        <source>Its latest backup is of {backups}.</source>
        <translation>Sua última cópia de segurança é de {backups}.</translation>
    </message>
    <message>
        <source>Something unexpected went wrong ({what}). Your decisions are safe.</source>
        <translation>Ocorreu um erro inesperado ({what}). Suas decisões estão a salvo.</translation>
    </message>
    <message>
        <source>The details are in {path}.</source>
        <translation>Os detalhes estão em {path}.</translation>
    </message>
    <message>
        <source>no TAG.tsv files here</source>
        <translation>não há arquivos TAG.tsv aqui</translation>
    </message>
    <message>
        <source>the tag {tag!r} holds a space</source>
        <translation>a etiqueta {tag!r} contém um espaço</translation>
    </message>
    <message>
        <source>A worker process died, perhaps for lack of memory.</source>
        <translation>Um processo auxiliar terminou de repente, talvez por falta de memória.</translation>
    </message>
    <message>
        <source>is open in another window of Veredito. Continue there, or close it first</source>
        <translation>está aberto em outra janela do Veredito. Continue nela, ou feche-a primeiro</translation>
    </message>
    <message>
        <source>majority</source>
        <translation>maioria</translation>
    </message>
    <message>
        <source>vote</source>
        <translation>votação</translation>
    </message>
    <message>
        <source>about {minutes:.0f} min left</source>
        <translation>faltam cerca de {minutes:.0f} min</translation>
    </message>
    <message>
        <source>{seconds:.0f} s left</source>
        <translation>faltam {seconds:.0f} s</translation>
    </message>
    <message>
        <source>is a project, which is opened by itself</source>
        <translation>é um projeto, que deve ser aberto sozinho</translation>
    </message>
    <message>
        <source>{path} differs from the project&apos;s copy, and lies outside its folder, so it was not reloaded.</source>
        <translation>{path} difere da cópia do projeto e fica fora da pasta dele, por isso não foi recarregado.</translation>
    </message>
    <message>
        <source>{cause}. The project keeps its earlier version.</source>
        <translation>{cause}. O projeto mantém a versão anterior.</translation>
    </message>
    <message>
        <source>Changed on disk, and reloaded: {names}.</source>
        <translation>Alteração no disco, já recarregada: {names}.</translation>
    </message>
    <message numerus="yes">
        <source>%n reviewed word(s)</source>
        <translation>
            <numerusform>%n palavra revisada</numerusform>
            <numerusform>%n palavras revisadas</numerusform>
        </translation>
    </message>
    <message>
        <source>{path} is gone. The project holds a whole copy of it.</source>
        <translation>{path} não existe mais. O projeto guarda uma cópia completa dele.</translation>
    </message>
    <message>
        <source>fitted</source>
        <translation>ponderada</translation>
    </message>
    <message>
        <source>Your default pack, {default}, is gone; the built-in pack is used.</source>
        <translation>Seu pacote padrão, {default}, não existe mais; será usado o pacote incluído.</translation>
    </message>
    <message>
        <source>Lemmas, features and trees need one of: {names}.</source>
        <translation>Lemas, traços e árvores precisam de um destes: {names}.</translation>
    </message>
    <message>
        <source>The pack “{pack}” has no {missing}, only {layers}. To get more, train a pack on a treebank with those columns, with a neural engine such as distilled.</source>
        <translation>O pacote “{pack}” não tem {missing}, apenas {layers}. Para ter mais, treine um pacote em um treebank com essas colunas, com um etiquetador neural como o distilled.</translation>
    </message>
    <message>
        <source>the encoder {encoder} has not been downloaded</source>
        <translation>o codificador {encoder} não foi baixado</translation>
    </message>
    <message>
        <source>Downloading {encoder} ({size})</source>
        <translation>Baixando {encoder} ({size})</translation>
    </message>
    <message>
        <source>The new words were not voted on: {cause}</source>
        <translation>As palavras novas não foram votadas: {cause}</translation>
    </message>
    <message>
        <source>Voting</source>
        <translation>Votando</translation>
    </message>
    <message>
        <source>Reading {file}</source>
        <translation>Lendo {file}</translation>
    </message>
    <message>
        <source>Counting</source>
        <translation>Contando</translation>
    </message>
    <message>
        <source>belongs to the project; choose another name</source>
        <translation>pertence ao projeto; escolha outro nome</translation>
    </message>
    <message>
        <source>Writing the log</source>
        <translation>Gravando o histórico</translation>
    </message>
    <message>
        <source>Splitting {source}</source>
        <translation>Segmentando {source}</translation>
    </message>
    <message>
        <source>{earlier} was edited outside Veredito, so it stays as it is. Its decisions were copied to {name}.</source>
        <translation>{earlier} foi editado fora do Veredito e, por isso, fica como está. As decisões dele foram copiadas para {name}.</translation>
    </message>
    <message>
        <source>{source} was split into sentences and words, in {target}.</source>
        <translation>{source} foi segmentado em sentenças e palavras, em {target}.</translation>
    </message>
    <message>
        <source>has changes that could not be reloaded</source>
        <translation>tem alterações que não puderam ser recarregadas</translation>
    </message>
    <message>
        <source>plain text over the limit of {max_bytes:,} bytes; split the file</source>
        <translation>o texto passa do limite de {max_bytes:,} bytes; divida o arquivo</translation>
    </message>
    <message>
        <source>not UTF-8 text</source>
        <translation>o texto não está em UTF-8</translation>
    </message>
    <message>
        <source>ambiguous</source>
        <translation>ambíguas</translation>
    </message>
    <message>
        <source>all</source>
        <translation>todas</translation>
    </message>
    <message>
        <source>unseen words</source>
        <translation>inéditas</translation>
    </message>
    <message>
        <source>Pack {pack}: {names} on {device}</source>
        <translation>Pacote {pack}: {names} em {device}</translation>
    </message>
    <message>
        <source>encoder {names}</source>
        <translation>codificador {names}</translation>
    </message>
    <message>
        <source>{all:,} words, of which {ambiguous:,} ambiguous and {unseen:,} unseen in training</source>
        <translation>Palavras: {all:,}; ambíguas: {ambiguous:,}; não vistas no treino: {unseen:,}</translation>
    </message>
    <message>
        <source>{gold} as {vote}</source>
        <translation>{gold} como {vote}</translation>
    </message>
    <message>
        <source>Accuracy and F1 (%)</source>
        <translation>Acurácia e F1 (%)</translation>
    </message>
    <message>
        <source>weighted F1</source>
        <translation>F1 ponderado</translation>
    </message>
    <message>
        <source>macro F1</source>
        <translation>F1 macro</translation>
    </message>
    <message>
        <source>Accuracy after reviewing the riskiest words (%)</source>
        <translation>Acurácia após revisar as palavras de maior risco (%)</translation>
    </message>
    <message>
        <source>risk</source>
        <translation>risco</translation>
    </message>
    <message>
        <source>expected errors</source>
        <translation>erros esperados</translation>
    </message>
    <message>
        <source>errors</source>
        <translation>erros</translation>
    </message>
    <message>
        <source>word</source>
        <translation>palavra</translation>
    </message>
    <message>
        <source>occurrences</source>
        <translation>ocorrências</translation>
    </message>
    <message>
        <source>mostly</source>
        <translation>em geral</translation>
    </message>
    <message>
        <source>Errors that engines share on ambiguous words (all wrong: {all_wrong})</source>
        <translation>Erros que os etiquetadores têm em comum nas ambíguas (todos erram: {all_wrong})</translation>
    </message>
    <message>
        <source>Confusion (rows: gold, columns: vote)</source>
        <translation>Confusão (linhas: padrão-ouro; colunas: votação)</translation>
    </message>
    <message>
        <source>Lemmas, features and trees, as UD&apos;s scorer counts them (%)</source>
        <translation>Lemas, traços e árvores, como no avaliador da UD (%)</translation>
    </message>
    <message>
        <source>Accuracy after reviewing the riskiest cells (%), and errors before</source>
        <translation>Acurácia após revisar as células de maior risco (%), e erros antes da revisão</translation>
    </message>
    <message>
        <source>Accuracy on dev (%)</source>
        <translation>Acurácia na validação (%)</translation>
    </message>
    <message>
        <source>{words} could not be placed: see Unplaced.</source>
        <translation>Não foi possível localizar {words}: veja Sem lugar.</translation>
    </message>
    <message>
        <source>this is not the language of the pack “{pack}”, so it was not tagged. Train a pack on a treebank of its language, or name a pack explicitly (--pack, or Engines ▸ Choose pack) to use it whatever the language.</source>
        <translation>a língua não é a do pacote “{pack}”, por isso o arquivo não foi etiquetado. Treine um pacote com um treebank dessa língua, ou indique um pacote (--pack, ou Etiquetadores ▸ Escolher pacote) para usá-lo seja qual for a língua.</translation>
    </message>
    <message>
        <source>{path}:{line}: {contractions} such as “{first}” not split into words. The pack expects them split (do = de + o), so tags there are less reliable. The words are kept as they are.</source>
        <translation>{path}:{line}: {contractions} sem separação em palavras, como “{first}”. O pacote espera que venham separadas (do = de + o), e ali as etiquetas são menos confiáveis. As palavras ficam como estão.</translation>
    </message>
    <message numerus="yes">
        <source>%n contraction(s)</source>
        <translation>
            <numerusform>%n contração</numerusform>
            <numerusform>%n contrações</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n invalid tag(s)</source>
        <translation>
            <numerusform>%n etiqueta inválida</numerusform>
            <numerusform>%n etiquetas inválidas</numerusform>
        </translation>
    </message>
    <message>
        <source>{path}: the pack was trained on sentences of this file, so it will seldom doubt their tags. An audit judges them afresh.</source>
        <translation>{path}: o pacote foi treinado com sentenças deste arquivo, e raramente duvidará das etiquetas delas. Uma auditoria as julga do zero.</translation>
    </message>
    <message>
        <source>{path}:{line}: {tags} outside the tag set, such as “{first}”.</source>
        <translation>{path}:{line}: {tags} fora do conjunto de etiquetas, como “{first}”.</translation>
    </message>
    <message>
        <source>{path}:{line}: {forms} with a leading or trailing space, such as “{first}”. The engines ignore the space, and the file keeps it.</source>
        <translation>{path}:{line}: {forms} com espaço no início ou no fim, como “{first}”. Os etiquetadores ignoram o espaço, e o arquivo o mantém.</translation>
    </message>
    <message>
        <source>{path}:{line}: {forms} with doubled quotes, as a spreadsheet saves a quotation mark. The engines read one mark, and the file keeps them all.</source>
        <translation>{path}:{line}: {forms} com aspas duplicadas, como as planilhas salvam as aspas. Os etiquetadores leem um só sinal, e o arquivo mantém todos.</translation>
    </message>
    <message>
        <source>The queue has {words} left. Has it been pre-annotated?</source>
        <translation>A fila tem {words} por decidir. A pré-anotação já foi feita?</translation>
    </message>
    <message>
        <source>Writing packets</source>
        <translation>Gravando os lotes</translation>
    </message>
    <message>
        <source>{words} edited in the file meanwhile, now flagged</source>
        <translation>nesse meio-tempo, houve edição no arquivo, agora sinalizada, em {words}</translation>
    </message>
    <message>
        <source>{conflicts} to adjudicate</source>
        <translation>{conflicts} a adjudicar</translation>
    </message>
    <message numerus="yes">
        <source>%n conflict(s)</source>
        <translation>
            <numerusform>%n conflito</numerusform>
            <numerusform>%n conflitos</numerusform>
        </translation>
    </message>
    <message>
        <source>{words} no longer in the files: see Unplaced</source>
        <translation>Os arquivos não têm mais {words}: veja Sem lugar</translation>
    </message>
    <message>
        <source>is another project, and not a copy of this one</source>
        <translation>é outro projeto, e não uma cópia deste</translation>
    </message>
    <message numerus="yes">
        <source>%n new decision(s)</source>
        <translation>
            <numerusform>%n nova decisão</numerusform>
            <numerusform>%n novas decisões</numerusform>
        </translation>
    </message>
    <message>
        <source>holds words of {name}; open that file first</source>
        <translation>contém palavras de {name}; abra esse arquivo primeiro</translation>
    </message>
    <message>
        <source>annotator</source>
        <translation>quem anota</translation>
    </message>
    <message>
        <source>handed out</source>
        <translation>distribuído em</translation>
    </message>
    <message>
        <source>files</source>
        <translation>arquivos</translation>
    </message>
    <message>
        <source>to decide</source>
        <translation>a decidir</translation>
    </message>
    <message>
        <source>merged</source>
        <translation>incorporadas</translation>
    </message>
    <message>
        <source>latest decision</source>
        <translation>última decisão</translation>
    </message>
    <message>
        <source>Give each annotator a different name.</source>
        <translation>Dê um nome a cada anotador, sem repetir.</translation>
    </message>
    <message>
        <source>The overlap is from 0 to 100%, and is read by two people or more.</source>
        <translation>A sobreposição vai de 0 a 100% e é lida por duas ou mais pessoas.</translation>
    </message>
    <message>
        <source>is already there, and may hold someone&apos;s work; choose another folder</source>
        <translation>já existe, e pode conter o trabalho de alguém; escolha outra pasta</translation>
    </message>
    <message>
        <source>Training</source>
        <translation>Treinando</translation>
    </message>
    <message>
        <source>a pack is already here; choose a new folder, or --replace it</source>
        <translation>já há um pacote aqui; escolha uma nova pasta, ou substitua-o com --replace</translation>
    </message>
    <message>
        <source>holds {name}, which replacing it would delete</source>
        <translation>contém {name}, que a substituição excluiria</translation>
    </message>
    <message>
        <source>already exists; a pack needs a new or empty folder</source>
        <translation>já existe; um pacote pede uma pasta nova ou vazia</translation>
    </message>
    <message>
        <source>has too few SpaceAfter=No marks to show where tokens end</source>
        <translation>tem poucas marcas SpaceAfter=No para mostrar onde os tokens terminam</translation>
    </message>
    <message>
        <source>Training the tokenizer</source>
        <translation>Treinando o tokenizador</translation>
    </message>
    <message>
        <source>{sentences} with untagged words</source>
        <translation>{sentences} com palavras sem etiqueta</translation>
    </message>
    <message numerus="yes">
        <source>%n sentence(s)</source>
        <translation>
            <numerusform>%n sentença</numerusform>
            <numerusform>%n sentenças</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n distinct, fully tagged sentence(s)</source>
        <translation>
            <numerusform>%n sentença distinta e totalmente etiquetada</numerusform>
            <numerusform>%n sentenças distintas e totalmente etiquetadas</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%n distinct tag(s)</source>
        <translation>
            <numerusform>%n etiqueta distinta</numerusform>
            <numerusform>%n etiquetas distintas</numerusform>
        </translation>
    </message>
    <message>
        <source>too small to train on: {sentences} and {words}{besides}. Training and checking a pack takes at least {min_sentences} sentences and {min_words} words, and a useful one some thousands of words.</source>
        <translation>pequeno demais para treinar: {sentences} e {words}{besides}. Treinar e conferir um pacote exige ao menos {min_sentences} sentenças e {min_words} palavras, e um pacote útil, alguns milhares de palavras.</translation>
    </message>
    <message>
        <source>, besides {others}</source>
        <translation>, além de {others}</translation>
    </message>
    <message>
        <source>{found} in UPOS; a pack takes from 2 to {max_tags}</source>
        <translation>{found} em UPOS; um pacote aceita de 2 a {max_tags}</translation>
    </message>
    <message>
        <source>Left out: {left_out}.</source>
        <translation>De fora: {left_out}.</translation>
    </message>
    <message>
        <source>{sentences} held out, to score and fit the vote.</source>
        <translation>Reserva para avaliar e ajustar a votação: {sentences}.</translation>
    </message>
    <message>
        <source>has no fully tagged sentence that the training files lack</source>
        <translation>não tem nenhuma sentença totalmente etiquetada que falte aos arquivos de treino</translation>
    </message>
    <message>
        <source>Left out of dev: {sentences} also in the training files.</source>
        <translation>Fora da validação, por constar também do treino: {sentences}.</translation>
    </message>
    <message>
        <source>an option is set for {stray}, which is not being trained</source>
        <translation>há uma opção definida para {stray}, que não será treinado</translation>
    </message>
    <message>
        <source>Only the light engines are trained: {error}. --encoder names another.</source>
        <translation>Só os etiquetadores leves serão treinados: {error}. Indique outro com --encoder.</translation>
    </message>
    <message>
        <source>The work stopped unexpectedly: an engine crashed, or memory ran out. Your decisions and files are safe.</source>
        <translation>O trabalho parou de repente: um etiquetador falhou, ou a memória acabou. Suas decisões e seus arquivos estão a salvo.</translation>
    </message>
    <message>
        <source>The work has shown no progress for {silent_minutes:g} minutes, and may be stuck. Cancelling it loses no decision, and no vote or file that is finished.</source>
        <translation>O trabalho não avança há {silent_minutes:g} minutos, e pode ter travado. Cancelá-lo não perde nenhuma decisão, nem votos ou arquivos já concluídos.</translation>
    </message>
    <message>
        <source>{engine} is not part of this pack: its tags are shown and count in the majority, but have no weight in the fitted vote. Train a pack with it to give it one.</source>
        <translation>{engine} não faz parte deste pacote: suas etiquetas aparecem e contam na maioria, mas não têm peso na votação ponderada. Para que tenham, treine um pacote com ele.</translation>
    </message>
    <message>
        <source>None of the pack&apos;s engines is running.</source>
        <translation>Nenhum etiquetador do pacote está rodando.</translation>
    </message>
    <message>
        <source>{names} cannot run: {cause}.</source>
        <translation>Não foi possível rodar {names}: {cause}.</translation>
    </message>
    <message>
        <source>The vote and its risks come from the other engines.</source>
        <translation>A votação e os riscos vêm dos outros etiquetadores.</translation>
    </message>
    <message>
        <source>{folder}: no {absent} in this pack; it has {names}</source>
        <translation>{folder}: não há {absent} neste pacote; ele tem {names}</translation>
    </message>
    <message>
        <source>memory ran out</source>
        <translation>a memória acabou</translation>
    </message>
    <message>
        <source>the encoder&apos;s folder {folder} is missing</source>
        <translation>a pasta do codificador, {folder}, não existe</translation>
    </message>
    <message>
        <source>{name}: not an encoder&apos;s folder; config.json is missing</source>
        <translation>{name}: não é a pasta de um codificador, pois não tem config.json</translation>
    </message>
    <message>
        <source>it has none of {names}</source>
        <translation>não tem nenhum destes: {names}</translation>
    </message>
    <message>
        <source>the encoder {name} could not be downloaded ({cause})</source>
        <translation>não foi possível baixar o codificador {name} ({cause})</translation>
    </message>
    <message>
        <source>this engine needs an encoder</source>
        <translation>este etiquetador exige um codificador</translation>
    </message>
    <message>
        <source>the GPU has too little free memory; try --device cpu</source>
        <translation>a GPU tem pouca memória livre; tente --device cpu</translation>
    </message>
    <message>
        <source>no CUDA device was found</source>
        <translation>nenhum dispositivo CUDA foi encontrado</translation>
    </message>
    <message>
        <source>no MPS device was found</source>
        <translation>nenhum dispositivo MPS foi encontrado</translation>
    </message>
    <message>
        <source>The graphics card&apos;s memory is full. To use the card, close what is using it.</source>
        <translation>A memória da placa de vídeo está cheia. Para usar a placa, feche o que a estiver ocupando.</translation>
    </message>
    <message>
        <source>The installed torch {version} cannot use this machine&apos;s {card}. To install one that can, close Veredito and run “veredito setup-gpu”, or “python run.py setup-gpu”.</source>
        <translation>O torch {version} instalado não consegue usar a {card} desta máquina. Para instalar um que consiga, feche o Veredito e execute “veredito setup-gpu” ou “python run.py setup-gpu”.</translation>
    </message>
    <message>
        <source>the encoder {source} is not on this machine</source>
        <translation>o codificador {source} não está nesta máquina</translation>
    </message>
    <message>
        <source>the encoder {source} cannot be loaded ({cause})</source>
        <translation>não foi possível carregar o codificador {source} ({cause})</translation>
    </message>
    <message>
        <source>{source} has no tokenizer of the kind that BERT and XLM-R have</source>
        <translation>{source} não tem um tokenizador do tipo que o BERT e o XLM-R têm</translation>
    </message>
    <message>
        <source>{folder}: the weights do not fit the network or its encoder</source>
        <translation>{folder}: os pesos não servem na rede ou em seu codificador</translation>
    </message>
    <message>
        <source>{folder}: not a pack; {manifest} is missing</source>
        <translation>{folder}: não é um pacote, pois não tem {manifest}</translation>
    </message>
    <message>
        <source>{folder}: this pack needs a newer version of Veredito</source>
        <translation>{folder}: este pacote exige uma versão mais nova do Veredito</translation>
    </message>
    <message>
        <source>{path}: the pack&apos;s manifest is damaged ({error!s:.200})</source>
        <translation>{path}: o manifesto do pacote está danificado ({error!s:.200})</translation>
    </message>
    <message>
        <source>the pack “{pack}” has no tokenizer; see train --tokenizer</source>
        <translation>o pacote “{pack}” não tem tokenizador; veja train --tokenizer</translation>
    </message>
    <message>
        <source>{path}: missing or damaged; copy or train the pack again</source>
        <translation>{path}: ausente ou danificado; copie ou treine o pacote de novo</translation>
    </message>
    <message>
        <source>Markov chain</source>
        <translation>Cadeia de Markov</translation>
    </message>
    <message>
        <source>Distilled network</source>
        <translation>Rede destilada</translation>
    </message>
    <message>
        <source>Transformer classifier</source>
        <translation>Classificador com transformer</translation>
    </message>
    <message>
        <source>Transformer with BiLSTM</source>
        <translation>Transformer com BiLSTM</translation>
    </message>
    <message>
        <source>Most frequent tag</source>
        <translation>Etiqueta mais frequente</translation>
    </message>
    <message>
        <source>no engine is called {unknown!r}; choose from {names}</source>
        <translation>nenhum etiquetador se chama {unknown!r}; escolha entre {names}</translation>
    </message>
    <message>
        <source>name at least one engine: {names}</source>
        <translation>indique ao menos um etiquetador: {names}</translation>
    </message>
    <message>
        <source>{engine} has no option {name!r}; its options are: {known}</source>
        <translation>{engine} não tem a opção {name!r}; suas opções são: {known}</translation>
    </message>
    <message>
        <source>{engine}.{name} cannot be {text!r}: {error}</source>
        <translation>{engine}.{name} não pode ser {text!r}: {error}</translation>
    </message>
    <message>
        <source>choose from {names}</source>
        <translation>escolha entre {names}</translation>
    </message>
    <message>
        <source>it must be zero or more</source>
        <translation>deve ser zero ou mais</translation>
    </message>
    <message>
        <source>{path}: not a UDPipe model</source>
        <translation>{path}: não é um modelo do UDPipe</translation>
    </message>
    <message>
        <source>it needs a server, which you name with --server URL</source>
        <translation>ele exige um servidor, que você indica com --server URL</translation>
    </message>
    <message>
        <source>{url} is not an http:// or https:// address</source>
        <translation>{url} não é um endereço http:// ou https://</translation>
    </message>
    <message>
        <source>the language is not known, so name the server&apos;s model</source>
        <translation>o idioma não é conhecido; informe o modelo do servidor</translation>
    </message>
    <message>
        <source>{url} sent back other words than it was given</source>
        <translation>{url} devolveu palavras diferentes das que recebeu</translation>
    </message>
    <message>
        <source>UDPipe 2 answers with {model}.</source>
        <translation>O UDPipe 2 responde com o modelo {model}.</translation>
    </message>
    <message>
        <source>{url} refused the request ({code}): {reason}</source>
        <translation>{url} recusou o pedido ({code}): {reason}</translation>
    </message>
    <message>
        <source>{url} cannot be reached: {error}</source>
        <translation>não foi possível acessar {url}: {error}</translation>
    </message>
    <message>
        <source>{url} failed in the middle of its answer</source>
        <translation>{url} falhou no meio da resposta</translation>
    </message>
    <message>
        <source>describes a noun; also ordinals</source>
        <translation>qualifica um substantivo; também os ordinais</translation>
    </message>
    <message>
        <source>links a noun phrase or an infinitive to what governs it</source>
        <translation>liga um sintagma nominal ou um infinitivo ao termo que o rege</translation>
    </message>
    <message>
        <source>modifies a verb, an adjective or another adverb, and does not inflect</source>
        <translation>modifica verbo, adjetivo ou outro advérbio, e não se flexiona</translation>
    </message>
    <message>
        <source>the copula, or a verb that only marks tense, aspect or voice</source>
        <translation>a cópula, ou um verbo que só marca tempo, aspecto ou voz</translation>
    </message>
    <message>
        <source>joins two things of the same rank</source>
        <translation>une dois termos de mesmo nível</translation>
    </message>
    <message>
        <source>comes with a noun, and says which or how much</source>
        <translation>acompanha um substantivo e diz qual ou quanto</translation>
    </message>
    <message>
        <source>an exclamation, outside the sentence&apos;s syntax</source>
        <translation>uma exclamação, fora da sintaxe da sentença</translation>
    </message>
    <message>
        <source>names a thing, and takes an article</source>
        <translation>nomeia algo e aceita artigo</translation>
    </message>
    <message>
        <source>a cardinal number, in words or digits</source>
        <translation>um número cardinal, por extenso ou em algarismos</translation>
    </message>
    <message>
        <source>a function word that fits no other class; Portuguese treebanks avoid it</source>
        <translation>palavra funcional que não cabe em outra classe; os treebanks do português a evitam</translation>
    </message>
    <message>
        <source>stands for a noun phrase; also relative que and reflexive se</source>
        <translation>substitui um sintagma nominal; também o que relativo e o se reflexivo</translation>
    </message>
    <message>
        <source>a name, or a word inside one</source>
        <translation>um nome próprio, ou uma palavra dentro dele</translation>
    </message>
    <message>
        <source>a punctuation mark</source>
        <translation>um sinal de pontuação</translation>
    </message>
    <message>
        <source>opens a subordinate clause, and has no role inside it</source>
        <translation>abre uma oração subordinada, sem ter função dentro dela</translation>
    </message>
    <message>
        <source>a symbol that is read as a word</source>
        <translation>um símbolo que se lê como palavra</translation>
    </message>
    <message>
        <source>a verb with a meaning of its own</source>
        <translation>um verbo com sentido próprio</translation>
    </message>
    <message>
        <source>a foreign word or a fragment that fits no class</source>
        <translation>palavra estrangeira ou fragmento que não cabe em nenhuma classe</translation>
    </message>
    <message>
        <source>UDPipe could not train: {cause}</source>
        <translation>O UDPipe não conseguiu treinar: {cause}</translation>
    </message>
    <message>
        <source>the project needs to be upgraded</source>
        <translation>o projeto precisa ser atualizado</translation>
    </message>
    <message>
        <source>was merged into the project of a folder above it</source>
        <translation>foi incorporado ao projeto de uma pasta acima</translation>
    </message>
    <message>
        <source>is read-only, and from an earlier version; open a copy of it</source>
        <translation>é somente leitura e de uma versão anterior; abra uma cópia dele</translation>
    </message>
    <message>
        <source>is a packet: send it back to be merged, and do this in the project</source>
        <translation>é um lote: devolva-o para ser incorporado e faça isto no projeto</translation>
    </message>
    <message>
        <source>{path} was merged into this project, and set aside as {name}.</source>
        <translation>{path} foi incorporado a este projeto e guardado como {name}.</translation>
    </message>
    <message>
        <source>It used another pack than this project does.</source>
        <translation>Ele usava um pacote diferente do deste projeto.</translation>
    </message>
    <message>
        <source>no longer has {path}</source>
        <translation>não contém mais {path}</translation>
    </message>
    <message>
        <source>{file} looks like {earlier}, whose decisions are in {project}.</source>
        <translation>{file} parece ser {earlier}, cujas decisões estão em {project}.</translation>
    </message>
    <message>
        <source>{file} looks like a version of {earlier}.</source>
        <translation>{file} parece ser uma versão de {earlier}.</translation>
    </message>
    <message>
        <source>Carried over to {file}: {decisions}.</source>
        <translation>Transferência para {file}: {decisions}.</translation>
    </message>
    <message>
        <source>{source} runs slowly, as it has no 8-bit form ({cause}).</source>
        <translation>{source} roda devagar, pois não tem forma de 8 bits ({cause}).</translation>
    </message>
    <message>
        <source>lff needs at least one of word, orthography, affixes and characters</source>
        <translation>o lff exige ao menos um entre word, orthography, affixes e characters</translation>
    </message>
    <message>
        <source>Conventions</source>
        <translation>Convenções</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>Exemplos</translation>
    </message>
    <message>
        <source>Keep as a convention</source>
        <translation>Manter como convenção</translation>
    </message>
    <message>
        <source>Go through them</source>
        <translation>Revisar uma a uma</translation>
    </message>
    <message>
        <source>Withdraw</source>
        <translation>Revogar</translation>
    </message>
    <message>
        <source>Your files differ from the engines in these systematic ways. The words of a kept convention leave the queue, and its exceptions are queued.</source>
        <translation>Seus arquivos divergem dos etiquetadores nestes pontos, de modo sistemático. As palavras de uma convenção mantida saem da fila, e as exceções entram nela.</translation>
    </message>
    <message>
        <source>Change {words} from {old} to {new}? It is one undo step.</source>
        <translation>Mudar {words} de {old} para {new}? Um só passo desfaz a mudança.</translation>
    </message>
    <message>
        <source>Change all</source>
        <translation>Mudar todas</translation>
    </message>
    <message>
        <source>Change all to {tag}</source>
        <translation>Mudar todas para {tag}</translation>
    </message>
    <message>
        <source>As the file has them</source>
        <translation>Como estão no arquivo</translation>
    </message>
    <message>
        <source>Exceptions</source>
        <translation>Exceções</translation>
    </message>
    <message>
        <source>Applying conventions</source>
        <translation>Aplicando as convenções</translation>
    </message>
    <message>
        <source>{words}, mostly before {tag}</source>
        <translation>{words}, em geral antes de {tag}</translation>
    </message>
    <message>
        <source>{value} where the engines say {vote}: {words}</source>
        <translation>{value} onde os etiquetadores dizem {vote}: {words}</translation>
    </message>
    <message>
        <source>about {errors:,} wrong among {words:,} unreviewed words (95%: {low:,} to {high:,}), by a spot check of {answers}</source>
        <translation>cerca de {errors:,} erradas entre {words:,} palavras não revisadas (95%: de {low:,} a {high:,}), por amostragem de {answers}</translation>
    </message>
    <message>
        <source>No unreviewed word has a value to check.</source>
        <translation>Nenhuma palavra não revisada tem valor a verificar.</translation>
    </message>
    <message>
        <source>the spot check is out of date, since tags or risks have changed</source>
        <translation>a amostragem está desatualizada, pois etiquetas ou riscos mudaram</translation>
    </message>
    <message>
        <source>the spot check needs its first {count} answers</source>
        <translation>a amostragem precisa das primeiras {count} respostas</translation>
    </message>
    <message>
        <source>Weighing the files&apos; own tags</source>
        <translation>Ponderando as etiquetas dos próprios arquivos</translation>
    </message>
    <message numerus="yes">
        <source>%n error(s)</source>
        <translation>
            <numerusform>%n erro</numerusform>
            <numerusform>%n erros</numerusform>
        </translation>
    </message>
    <message>
        <source>about {errors} left, by the model&apos;s own estimate</source>
        <translation>cerca de {errors} por corrigir, pela estimativa do próprio modelo</translation>
    </message>
    <message>
        <source>this word needs both a head and a relation</source>
        <translation>esta palavra precisa de um núcleo e de uma relação</translation>
    </message>
    <message>
        <source>the head must be 0, or another word of the sentence</source>
        <translation>o núcleo deve ser 0 ou outra palavra da sentença</translation>
    </message>
    <message>
        <source>the relation is root if the head is 0, and only then</source>
        <translation>a relação é root se, e somente se, o núcleo for 0</translation>
    </message>
    <message>
        <source>{relation!r} is not a relation</source>
        <translation>{relation!r} não é uma relação</translation>
    </message>
    <message>
        <source>word {head} is below this one; attach it elsewhere first</source>
        <translation>a palavra {head} depende desta; ligue-a antes a outro núcleo</translation>
    </message>
    <message>
        <source>word {other} is the root; give it a head too</source>
        <translation>a palavra {other} é a raiz; dê um núcleo a ela também</translation>
    </message>
    <message>
        <source>words {listed} would make a cycle</source>
        <translation>as palavras {listed} formariam um ciclo</translation>
    </message>
    <message>
        <source>needs a sentence on each line, with tabs between its words</source>
        <translation>precisa de uma sentença por linha, com tabulações entre as palavras</translation>
    </message>
    <message>
        <source>The pattern ends too soon. Is a closing bracket missing?</source>
        <translation>O padrão está incompleto. Falta fechar uma chave ou um colchete?</translation>
    </message>
    <message>
        <source>The pattern cannot be read from “{rest}” on.</source>
        <translation>Não foi possível ler o padrão a partir de “{rest}”.</translation>
    </message>
    <message>
        <source>A pattern needs from 1 to {count} nodes.</source>
        <translation>Um padrão precisa ter de 1 a {count} nós.</translation>
    </message>
    <message>
        <source>An edge needs two different nodes.</source>
        <translation>Um arco precisa de dois nós diferentes.</translation>
    </message>
    <message>
        <source>A node has form, lemma, upos and features such as Number, but no “{name}”.</source>
        <translation>Um nó tem form, lemma, upos e traços como Number, mas não “{name}”.</translation>
    </message>
    <message>
        <source>Type at least one word.</source>
        <translation>Digite ao menos uma palavra.</translation>
    </message>
    <message>
        <source>A sentence cannot start at this word.</source>
        <translation>Uma sentença não pode começar nesta palavra.</translation>
    </message>
    <message>
        <source>These two sentences have different columns.</source>
        <translation>Estas duas sentenças têm colunas diferentes.</translation>
    </message>
    <message>
        <source>This file has no {column} column.</source>
        <translation>Este arquivo não tem a coluna {column}.</translation>
    </message>
    <message>
        <source>{column} cannot hold a tab or a line break.</source>
        <translation>{column} não pode conter tabulação nem quebra de linha.</translation>
    </message>
    <message>
        <source>The line that declares the columns cannot be changed.</source>
        <translation>A linha que declara as colunas não pode ser alterada.</translation>
    </message>
    <message>
        <source>Features</source>
        <translation>Traços</translation>
    </message>
    <message>
        <source>Tab goes to the next feature, a letter picks a value, and - removes it.</source>
        <translation>Tab passa ao próximo traço, uma letra escolhe o valor, e - o remove.</translation>
    </message>
    <message>
        <source>Comments</source>
        <translation>Comentários</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>Manual</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>Voltar</translation>
    </message>
    <message>
        <source>Validation rules</source>
        <translation>Regras de validação</translation>
    </message>
    <message>
        <source>Each match of these patterns is a problem. To add one, search for it and choose Save as a rule.</source>
        <translation>Cada ocorrência destes padrões é um problema. Para incluir um, busque-o e escolha “Salvar como regra”.</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>Exportar</translation>
    </message>
    <message>
        <source>Toolbar</source>
        <translation>Barra de ferramentas</translation>
    </message>
    <message>
        <source>There is no next sentence to join.</source>
        <translation>Não há sentença seguinte para juntar.</translation>
    </message>
    <message>
        <source>Type a lemma, on one line.</source>
        <translation>Digite um lema, em uma só linha.</translation>
    </message>
    <message>
        <source>“{text}” is not a feature such as Number=Sing.</source>
        <translation>“{text}” não é um traço como Number=Sing.</translation>
    </message>
    <message>
        <source>Type the head&apos;s number, a relation, or both: 3 obj</source>
        <translation>Digite o número do núcleo, uma relação, ou ambos: 3 obj</translation>
    </message>
    <message>
        <source>The arc has changed, and DEPS does not have it</source>
        <translation>O arco mudou, e DEPS não o contém</translation>
    </message>
    <message>
        <source>UD&apos;s validator cannot read this sentence: {detail}</source>
        <translation>O validador da UD não consegue ler esta sentença: {detail}</translation>
    </message>
    <message>
        <source>An earlier sentence has the sent_id {detail} too</source>
        <translation>Uma sentença anterior também tem o sent_id {detail}</translation>
    </message>
    <message>
        <source>The dictionary does not have this word as {detail}</source>
        <translation>O dicionário não registra esta palavra como {detail}</translation>
    </message>
    <message>
        <source>The lemma “{detail}” is not an infinitive</source>
        <translation>O lema “{detail}” não é um infinitivo</translation>
    </message>
    <message>
        <source>This verb form needs {detail}</source>
        <translation>Esta forma verbal exige {detail}</translation>
    </message>
    <message>
        <source>This verb form cannot have {detail}</source>
        <translation>Esta forma verbal não admite {detail}</translation>
    </message>
    <message>
        <source>It does not agree with its head in {detail}</source>
        <translation>Não concorda com o núcleo em {detail}</translation>
    </message>
    <message>
        <source>The head of aux:pass must be a participle</source>
        <translation>O núcleo de aux:pass deve ser um particípio</translation>
    </message>
    <message>
        <source>The subject of a passive must be {detail}:pass</source>
        <translation>O sujeito de uma passiva deve ser {detail}:pass</translation>
    </message>
    <message>
        <source>A word attached as {detail} must come before its head</source>
        <translation>Uma palavra ligada como {detail} deve vir antes do núcleo</translation>
    </message>
    <message>
        <source>UD forbids this tag under this relation</source>
        <translation>A UD não admite esta etiqueta com esta relação</translation>
    </message>
    <message>
        <source>Punctuation must be attached as punct</source>
        <translation>A pontuação deve ser ligada como punct</translation>
    </message>
    <message>
        <source>This relation must go from left to right</source>
        <translation>Esta relação deve ir da esquerda para a direita</translation>
    </message>
    <message>
        <source>This word has more than one subject</source>
        <translation>Esta palavra tem mais de um sujeito</translation>
    </message>
    <message>
        <source>This word has more than one object</source>
        <translation>Esta palavra tem mais de um objeto</translation>
    </message>
    <message>
        <source>A function word or punctuation cannot have this dependent</source>
        <translation>Palavra funcional ou pontuação não pode ter este dependente</translation>
    </message>
    <message>
        <source>The arc of this punctuation crosses another</source>
        <translation>O arco desta pontuação cruza outro</translation>
    </message>
    <message>
        <source>Below a nominal, this obl must be nmod</source>
        <translation>Sob um nominal, este obl deve ser nmod</translation>
    </message>
    <message>
        <source>UD does not list this lemma as an auxiliary</source>
        <translation>A UD não registra este lema como auxiliar</translation>
    </message>
    <message>
        <source>UD does not list this lemma as a copula</source>
        <translation>A UD não registra este lema como cópula</translation>
    </message>
    <message>
        <source>The first word of a fixed expression needs ExtPos</source>
        <translation>A primeira palavra de uma expressão fixa precisa de ExtPos</translation>
    </message>
    <message>
        <source>The sentence has more than one root</source>
        <translation>A sentença tem mais de uma raiz</translation>
    </message>
    <message>
        <source>The arcs do not make a tree</source>
        <translation>Os arcos não formam uma árvore</translation>
    </message>
    <message>
        <source>This word has no valid head</source>
        <translation>Esta palavra não tem núcleo válido</translation>
    </message>
    <message>
        <source>This word has no valid tag</source>
        <translation>Esta palavra não tem etiqueta válida</translation>
    </message>
    <message>
        <source>The sentence has no sent_id</source>
        <translation>A sentença não tem sent_id</translation>
    </message>
    <message>
        <source>The sentence has no text comment</source>
        <translation>A sentença não tem o comentário text</translation>
    </message>
    <message>
        <source>It breaks the rule “{name}”</source>
        <translation>Viola a regra “{name}”</translation>
    </message>
    <message>
        <source>UD&apos;s validator cannot run: {cause}</source>
        <translation>O validador da UD não pôde ser executado: {cause}</translation>
    </message>
</context>
<context>
    <name>QFileDialog</name>
    <message>
        <source>&amp;Look in:</source>
        <translation>&amp;Procurar em:</translation>
    </message>
    <message>
        <source>Files of &amp;type:</source>
        <translation>Arquivos do &amp;tipo:</translation>
    </message>
</context>
</TS>
