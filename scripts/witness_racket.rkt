#lang racket
;; Checks ludolab's Parcheesi against the one in Racket's collection `games/parcheesi`, move by move.
;;
;; The games that `ludo replay` prints are fed to Racket's referee. The two must agree on every set of legal moves, on
;; when a hand is spent, on every piece after each line, and on who wins.
;;
;; Usage: racket scripts/witness_racket.rkt [--ludo PATH] [--games N]   (needs Debian's package `racket`)

(require json games/parcheesi/board games/parcheesi/moves)

(struct disagreement (message))

(define (expect what ours theirs line)
  (unless (equal? ours theirs)
    (raise (disagreement (format "~a: ludolab has ~a, Racket has ~a, at ~a" what ours theirs (jsexpr->string line))))))

(define (colours players)
  (if (= players 2) '(green blue) (take '(green red blue yellow) players)))

(define (pawns colour)
  (for/list ([id 4]) (make-pawn colour id)))

;; Where a pawn is, as ludolab counts.
(define (square board pawn)
  (let/ec return
    (for-each-pawn/loc
     board
     (lambda (each loc)
       (when (equal? each pawn)
         (return (match loc
                   ['start -1]
                   ['home 71]
                   [(? home-row-loc?) (+ 64 (home-row-loc-num loc))]
                   [_ (modulo (- loc (get-enter-pos (pawn-color pawn))) 68)])))))))

(define (squares board colour)
  (sort (map (curry square board) (pawns colour)) <))

(define (expect-pieces board line)
  (define ours (map (curryr sort <) (hash-ref line 'pieces)))
  (expect "pieces" ours (map (curry squares board) (colours (length ours))) line))

(define (move-of board pawn value)
  (match (square board pawn)
    [-1 (and (= value 5) (make-enter-piece pawn))]
    [71 #f]
    [from #:when (>= from 64) (make-move-piece-home pawn (- from 64) value)]
    [from (make-move-piece-main pawn (modulo (+ from (get-enter-pos (pawn-color pawn))) 68) value)]))

;; Racket judges only whole turns. One that it refuses just for being too short is sound so far.
(define (is-sound? colour board dice moves)
  (with-handlers ([exn:bad-move? (lambda (refusal) (regexp-match? #rx"can still" (exn-message refusal)))])
    (take-turn colour board dice moves)
    #t))

;; From each `(from value)` that may follow the moves `made` to Racket's move. The first pawn that can takes it.
(define (legal-moves colour start dice made)
  (define-values (board _) (make-moves start made))
  (for*/fold ([legal (hash)])
             ([pawn (reverse (pawns colour))]
              [value (remove-duplicates (list* 5 10 20 dice))]
              [move (in-value (move-of board pawn value))]
              #:when (and move (is-sound? colour start dice (append made (list move)))))
    (define-values (after _) (make-one-move board move))
    (if (blockade-moved? start after colour) legal (hash-set legal (list (square board pawn) value) move))))

(define (has-won? board colour)
  (equal? (squares board colour) '(71 71 71 71)))

;; Follows the moves of one throw, and gives the board after them.
(define (check-hand start colour throw lines)
  (match-define (list a b) (hash-ref throw 'dice))
  (define dice (if (and (= a b) (board-all-in? start colour)) (list a a (- 7 a) (- 7 a)) (list a b)))
  (define made
    (for/fold ([made '()]) ([line lines])
      (define legal (legal-moves colour start dice made))
      (expect "legal moves" (list->set (hash-ref line 'legal)) (list->set (hash-keys legal)) line)
      (define longer (append made (list (hash-ref legal (list (hash-ref line 'from) (hash-ref line 'value))))))
      (define-values (board _) (make-moves start longer))
      (expect-pieces board line)
      longer))
  (expect "moves left" '() (hash-keys (legal-moves colour start dice made)) throw)
  (with-handlers ([exn:bad-move? (lambda (refusal) (expect "the turn" "legal" (exn-message refusal) throw))])
    (take-turn colour start dice made)))

;; Each throw's line, followed by those of its moves.
(define (by-throw lines)
  (group-by (curryr hash-ref 'throw) lines))

(define (check-game lines)
  (define seats (colours (length (hash-ref (first lines) 'pieces))))
  (for/fold ([board (new-board)]
             [seat (hash-ref (first lines) 'seat)]
             [doubles 0]
             #:result (expect "won" #t (has-won? board (list-ref seats (hash-ref (last lines) 'seat))) (last lines)))
            ([step (by-throw lines)])
    (match-define (cons throw moves) step)
    (define colour (list-ref seats seat))
    (define is-double (apply = (hash-ref throw 'dice)))
    (define is-third (and is-double (= doubles 2)))
    (expect "over" #f (ormap (curry has-won? board) seats) throw)
    (expect "thrower" (hash-ref throw 'seat) seat throw)
    (when is-third (expect "moves of a third double" moves '() throw))
    (define after (if is-third (board-doubles-penalty board colour) (check-hand board colour throw moves)))
    (expect-pieces (if is-third after board) throw)
    (if (and is-double (not is-third))
        (values after seat (add1 doubles))
        (values after (modulo (add1 seat) (length seats)) 0))))

;; Checks so many games, and gives their number of throws.
(define (check-table ludo players games . settings)
  (define table (take '("random" "chaser" "random" "fast") players))
  (define flags (list "--rules=parcheesi" (format "--seed=~a" players) (format "--games=~a" games) "--json"))
  (define printed (with-output-to-string (thunk (apply system* ludo "replay" (append table flags settings)))))
  (define played (group-by (curryr hash-ref 'game) (map string->jsexpr (string-split printed "\n"))))
  (expect "games" (length played) games (hash))
  (for/sum ([lines played])
    (check-game lines)
    (hash-ref (last lines) 'throw)))

(module+ main
  (define ludo "target/release/ludo")
  (define games 100)
  (command-line #:once-each
                ["--ludo" path "the program to check" (set! ludo path)]
                ["--games" count "games per number of players" (set! games (string->number count))])
  (with-handlers ([disagreement? (lambda (found) (eprintf "~a\n" (disagreement-message found)) (exit 1))])
    (for ([players '(2 3 4)])
      (printf "~a players: ~a games and ~a throws agree\n" players games (check-table ludo players games))))
  (with-handlers ([disagreement? (lambda (_) (displayln "control: a deliberately wrong rule is caught"))])
    (check-table ludo 2 20 "--set=must_enter=true")
    (eprintf "control: a deliberately wrong rule went unnoticed\n")
    (exit 1)))
